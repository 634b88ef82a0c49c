package io.kicker.client.internal;

/** A name in a search. */
public interface SearchedName {
    /** The number that answers refer to it by. */
    int id();

    String name();
}
