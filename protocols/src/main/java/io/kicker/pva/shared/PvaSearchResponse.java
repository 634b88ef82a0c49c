package io.kicker.pva.shared;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/**
 * A server's answer to a {@link PvaSearch}.
 *
 * @param server where to connect; a wildcard address stands for the sender's
 * @param ids the client's numbers for the names that this is about
 */
public record PvaSearchResponse(
        Guid guid, int sequence, InetSocketAddress server, String protocol, boolean found, List<Integer> ids) {

    public static PvaSearchResponse read(MessageReader in) {
        Guid guid = Guid.read(in);
        int sequence = in.readInt();
        var server = new InetSocketAddress(in.readAddress(), in.readShort());
        String protocol = in.readString();
        boolean found = in.readByte() != 0;
        var ids = new ArrayList<Integer>();
        for (int i = in.readShort(); i > 0; i--) {
            ids.add(in.readInt());
        }
        return new PvaSearchResponse(guid, sequence, server, protocol, found, ids);
    }

    public void write(MessageWriter out) {
        guid.write(out.begin(PvaCommand.SEARCH_RESPONSE));
        out.writeInt(sequence).writeAddress(server.getAddress()).writeShort(server.getPort());
        out.writeString(protocol).writeByte(found ? 1 : 0).writeShort(ids.size());
        ids.forEach(out::writeInt);
        out.end();
    }
}
