package io.kicker.channel;

import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** For whom a channel is opened. */
public final class Caller {
    private final String user;
    private final InetAddress address;
    private final Protocol protocol;
    private final boolean exempt;

    private Caller(String user, InetAddress address, Protocol protocol, boolean exempt) {
        this.user = user;
        this.address = address;
        this.protocol = protocol;
        this.exempt = exempt;
    }

    /** A client, to which access rules apply. */
    public Caller(String user, InetAddress address, Protocol protocol) {
        this(user, address, protocol, false);
    }

    /** A client that has no name and speaks neither protocol, such as a browser. */
    public static Caller anonymous(InetAddress address) {
        return new Caller("", address, Protocol.LOCAL);
    }

    /** The IOC itself, or the operator at its shell. Never use it for what a client has asked for. */
    public static Caller ofIoc(Protocol protocol) {
        return new Caller(System.getProperty("user.name", ""), InetAddress.getLoopbackAddress(), protocol, true);
    }

    /** The same caller, with the same rights, for channels in another protocol's shape. */
    public Caller over(Protocol other) {
        return new Caller(user, address, other, exempt);
    }

    /** The name that the client gave, which nothing verifies; empty if it gave none. */
    public String user() {
        return user;
    }

    /** Where the connection really comes from. */
    public InetAddress address() {
        return address;
    }

    /** Whether the address is one of this host's own. It may ask the system, so keep the answer. */
    public boolean isOnThisHost() {
        try {
            return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
        } catch (SocketException e) {
            return false;
        }
    }

    public Protocol protocol() {
        return protocol;
    }

    /** Whether access rules pass it over, which is so only for {@link #ofIoc}. */
    public boolean isExempt() {
        return exempt;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Caller that
                && user.equals(that.user)
                && address.equals(that.address)
                && protocol == that.protocol
                && exempt == that.exempt;
    }

    @Override
    public int hashCode() {
        return Objects.hash(user, address, protocol, exempt);
    }

    @Override
    public String toString() {
        return user + "@" + address.getHostAddress() + " over " + protocol;
    }
}
