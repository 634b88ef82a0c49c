package io.kicker.system.fuzz;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbrType;
import io.kicker.channel.Rights;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.stream.Stream;

/** The messages of Channel Access that a recorded {@link Conversation} lacks. */
final class CaSeeds {
    private CaSeeds() {}

    static List<byte[]> toServer() {
        return Stream.of("ao", "mode", "wave", "sum.INPA", "ao.{dbnd:{d:1},ts:{}}")
                .map(name -> Encoded.of(out -> everyRequest(out.writeByte(0), name)))
                .toList();
    }

    private static void everyRequest(ByteBuf out, String name) {
        int channel = 0;
        CaMessages.writeVersion(out);
        CaMessages.writeSearch(out, name, 1);
        CaMessages.writeCreateChannel(out, name, 1);
        for (int type = 0; type <= DbrType.CLASS_NAME.code(); type += 3) {
            CaHeader.write(out, CaCommand.READ, 0, type, 1, channel, type);
        }
        CaMessages.writeSubscribe(out, DbrType.STSACK_STRING, 0, channel, 2, 0xf);
        CaHeader.write(out, CaCommand.EVENTS_OFF, 0, 0, 0, 0, 0);
        CaMessages.writeNamed(out, CaCommand.WRITE_NOTIFY, 0, 1, channel, 3, "2");
        CaHeader.write(out, CaCommand.WRITE, 8, DbrType.PUT_ACKS.code(), 1, channel, 4);
        out.writeLong(1L << 48);
        CaHeader.write(out, CaCommand.EVENTS_ON, 0, 0, 0, 0, 0);
        CaHeader.write(out, CaCommand.READ_NOTIFY, 0, 1, 70_000, channel, 5);
        CaHeader.write(out, CaCommand.EVENT_CANCEL, 0, 0, 0, channel, 2);
        CaHeader.write(out, CaCommand.CLEAR_CHANNEL, 0, 0, 0, channel, 1);
    }

    static byte[] toClient() {
        return Encoded.of(out -> {
            CaMessages.writeRights(out, 1, Rights.NONE);
            CaHeader.write(out, CaCommand.ERROR, 24, 0, 0, 1, 114);
            CaHeader.write(out, CaCommand.EVENT_ADD, 0, 20, 1, 0, 2);
            out.writeLong(0x6e6fL << 48);
            CaHeader.write(out, CaCommand.SERVER_DISCONN, 0, 0, 0, 1, 0);
            CaHeader.write(out, CaCommand.SEARCH, 0, 5064, 0, CaCommand.SENDERS_ADDRESS, 1);
        });
    }

    static List<byte[]> datagrams() {
        return List.of(
                Encoded.of(out -> {
                    CaMessages.writeVersion(out, 7);
                    MemoryIoc.NAMES.forEach(name -> CaMessages.writeSearch(out, name, 3));
                }),
                Encoded.of(out -> CaHeader.write(out, CaCommand.SEARCH, 0, 5064, 0, 0x7f000001, 1)),
                Encoded.of(out -> {
                    CaHeader.write(out, CaCommand.REPEATER_REGISTER, 0, 0, 0, 0, 0x7f000001);
                    CaHeader.write(out, CaCommand.BEACON, 0, CaCommand.MINOR_VERSION, 5064, 0, 0);
                }));
    }
}
