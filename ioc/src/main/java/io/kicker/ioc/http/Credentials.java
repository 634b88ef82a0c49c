package io.kicker.ioc.http;

/** A user's name and password, as a client claims them. */
public record Credentials(String user, String password) {
    @Override
    public String toString() {
        return user;
    }
}
