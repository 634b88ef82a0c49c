package io.kicker.pva.shared;

import java.net.InetSocketAddress;

/**
 * A server's announcement that it is running.
 *
 * @param sequence counts beacons, in one byte
 * @param changeCount moves when the server's set of channels does
 * @param server where to connect; a wildcard address stands for the sender's
 */
public record PvaBeacon(Guid guid, int sequence, int changeCount, InetSocketAddress server, String protocol) {

    /** Reads all but the server's status, which nothing uses. */
    public static PvaBeacon read(MessageReader in) {
        Guid guid = Guid.read(in);
        in.skip(1);
        int sequence = in.readByte();
        int changeCount = in.readShort();
        var server = new InetSocketAddress(in.readAddress(), in.readShort());
        return new PvaBeacon(guid, sequence, changeCount, server, in.readString());
    }

    public void write(MessageWriter out) {
        guid.write(out.begin(PvaCommand.BEACON));
        out.writeByte(0).writeByte(sequence).writeShort(changeCount);
        out.writeAddress(server.getAddress()).writeShort(server.getPort());
        out.writeString(protocol).writeType(null).end();
    }
}
