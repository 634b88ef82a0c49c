package io.kicker.pva.shared;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/**
 * A request for whoever serves some names.
 *
 * @param replyTo where to answer; a wildcard address stands for the sender's
 * @param protocols the transports that the client can use
 */
public record PvaSearch(int sequence, int flags, InetSocketAddress replyTo, List<String> protocols, List<Name> names) {
    /** Asks for an answer even if nothing is found, which is how servers are discovered. */
    public static final int MUST_REPLY = 0x01;

    /** Asks for the answer to go to the datagram's source port, which survives NAT. */
    public static final int REPLY_TO_SOURCE_PORT = 0x02;

    /** Says that only one process on the host received this, so it has to pass it on. */
    public static final int UNICAST = 0x80;

    public static final String TCP = "tcp";

    /** The bytes of a search for TCP with no names, its header included. */
    public static final int EMPTY_SIZE = PvaHeader.SIZE + 33;

    /** One name, with the client's number for it. */
    public record Name(int id, String name) {}

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public static PvaSearch read(MessageReader in) {
        int sequence = in.readInt();
        int flags = in.readByte();
        in.skip(3);
        var replyTo = new InetSocketAddress(in.readAddress(), in.readShort());
        var protocols = new ArrayList<String>();
        for (int i = in.readCount(); i > 0; i--) {
            in.spend(1);
            protocols.add(in.readString());
        }
        var names = new ArrayList<Name>();
        for (int i = in.readShort(); i > 0; i--) {
            names.add(new Name(in.readInt(), in.readString()));
        }
        return new PvaSearch(sequence, flags, replyTo, protocols, names);
    }

    public void write(MessageWriter out) {
        out.begin(PvaCommand.SEARCH)
                .writeInt(sequence)
                .writeByte(flags)
                .writeByte(0)
                .writeShort(0);
        out.writeAddress(replyTo.getAddress()).writeShort(replyTo.getPort());
        out.writeSize(protocols.size());
        protocols.forEach(out::writeString);
        out.writeShort(names.size());
        names.forEach(name -> out.writeInt(name.id()).writeString(name.name()));
        out.end();
    }

    /** The same search with its reply address spelt out, so that it no longer depends on who sent it. */
    PvaSearch sentBy(InetSocketAddress sender) {
        InetAddress address = replyTo.getAddress().isAnyLocalAddress() ? sender.getAddress() : replyTo.getAddress();
        int port = has(REPLY_TO_SOURCE_PORT) ? sender.getPort() : replyTo.getPort();
        return new PvaSearch(
                sequence,
                flags & ~(UNICAST | REPLY_TO_SOURCE_PORT),
                new InetSocketAddress(address, port),
                protocols,
                names);
    }
}
