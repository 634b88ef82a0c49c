package io.kicker.system.fuzz;

import io.kicker.network.shared.Addresses;
import io.kicker.pva.shared.Guid;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaBeacon;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaHeader;
import io.kicker.pva.shared.PvaSearch;
import io.kicker.pva.shared.PvaSearchResponse;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Request;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The messages of pvAccess that a recorded {@link Conversation} lacks. */
final class PvaSeeds {
    private static final Guid SERVER = new Guid(1, 2);
    private static final PvaSearchResponse FOUND =
            new PvaSearchResponse(SERVER, 1, MemorySocket.PEER, PvaSearch.TCP, true, List.of(1));
    private static final PvaSearch SEARCH = new PvaSearch(
            1,
            PvaSearch.UNICAST | PvaSearch.MUST_REPLY,
            MemorySocket.PEER,
            List.of(PvaSearch.TCP),
            List.of(new PvaSearch.Name(1, "ao"), new PvaSearch.Name(2, "wave.{arr:{s:1}}")));

    private PvaSeeds() {}

    static List<byte[]> toServer() {
        return Stream.of("server", "ao.SCAN", "pair")
                .map(name -> Encoded.joined(
                        new byte[] {0},
                        Encoded.ofPvaClient(out -> everyRequest(out.order(ByteOrder.BIG_ENDIAN), name)),
                        segment(PvaHeader.FIRST_SEGMENT),
                        segment(PvaHeader.SEGMENT),
                        segment(PvaHeader.LAST_SEGMENT)))
                .toList();
    }

    private static void everyRequest(MessageWriter out, String name) {
        out.begin(PvaCommand.VALIDATION).writeLong(0).writeString("anonymous").end();
        out.control(PvaCommand.Control.ECHO_REQUEST, 1);
        SEARCH.write(out);
        out.begin(PvaCommand.CREATE_CHANNEL)
                .writeShort(1)
                .writeInt(1)
                .writeString(name)
                .end();
        Request request = Request.parse("record[process=true,queueSize=2,DBE=1,atomic=false]field(value,alarm.status)");
        for (int command : new int[] {PvaCommand.GET, PvaCommand.MONITOR, PvaCommand.PROCESS, PvaCommand.RPC}) {
            about(out, command, command)
                    .writeByte(PvaCommand.Sub.INIT)
                    .writeTypedStructure(request.toStructure())
                    .end();
            about(out, command, command).writeByte(PvaCommand.Sub.START);
            out.writeTypedStructure(NormativeTypes.uriOf(name, Map.of("op", "channels")))
                    .end();
        }
        about(out, PvaCommand.GET_FIELD, 1).writeString("alarm.severity").end();
        about(out, PvaCommand.CANCEL_REQUEST, PvaCommand.PROCESS).end();
        about(out, PvaCommand.DESTROY_REQUEST, PvaCommand.GET).end();
        about(out, PvaCommand.DESTROY_CHANNEL, 1).end();
    }

    private static MessageWriter about(MessageWriter out, int command, int id) {
        return out.begin(command).writeInt(1).writeInt(id);
    }

    private static byte[] segment(int flags) {
        return new byte[] {(byte) PvaHeader.MAGIC, PvaHeader.VERSION, (byte) flags, PvaCommand.ECHO, 1, 0, 0, 0, 'x'};
    }

    static byte[] toClient() {
        return Encoded.ofPvaServer(out -> {
            out.control(PvaCommand.Control.ECHO_REQUEST, 1);
            out.begin(PvaCommand.ACL_CHANGE).writeInt(1).writeByte(0).end();
            out.begin(PvaCommand.MONITOR)
                    .writeInt(1)
                    .writeByte(PvaCommand.Sub.DESTROY)
                    .writeStatus(PvaStatus.error("gone"))
                    .end();
            about(out, PvaCommand.DESTROY_CHANNEL, 1).end();
            FOUND.write(out);
        });
    }

    static List<byte[]> datagrams() {
        return List.of(
                Encoded.ofPvaClient(SEARCH::write),
                Encoded.ofPvaClient(out -> {
                    out.order(ByteOrder.BIG_ENDIAN)
                            .begin(PvaCommand.ORIGIN_TAG)
                            .writeAddress(Addresses.LOOPBACK)
                            .end();
                    SEARCH.write(out);
                }),
                Encoded.ofPvaServer(out -> {
                    new PvaBeacon(SERVER, 0, 0, MemorySocket.PEER, PvaSearch.TCP).write(out);
                    FOUND.write(out);
                }));
    }
}
