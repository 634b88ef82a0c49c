package io.kicker.system.fuzz;

import io.kicker.network.internal.MalformedException;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaHeader;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.Type;
import io.netty.buffer.Unpooled;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * Type descriptions and values, as pvAccess encodes them. Whatever is read must survive being written and read
 * again, and being printed. The lowest bit of the first byte gives the byte order.
 */
final class PvaTypesTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (Structure value : List.of(
                NormativeTypes.scalar(ScalarType.DOUBLE).defaultValue(),
                NormativeTypes.ndArray().defaultValue(),
                Request.parse("record[process=true,DBE=alarm]field(value,alarm.severity)")
                        .toStructure(),
                (Structure) PvJson.read(
                        "{u:{s:'x'},us:[{n:1}],a:[1.5,'b',{c:[true]}],rows:[{x:1,y:[2,3]}],t:['p','q'],f:2,l:3}",
                        PvJson.readType("{u:{'@union':{n:'int',s:'string'}},us:[{'@union':{n:'ubyte'}}],a:'any[]',"
                                + "rows:[{x:'short',y:'ulong[]'}],t:'string[]',f:'float',l:'long'}")))) {
            byte[] message = Encoded.ofPvaClient(out -> out.begin(PvaCommand.RPC)
                    .writeByte(0)
                    .writeTypedStructure(value)
                    .writeChangeSet(ChangeSet.ofWords(2))
                    .writePartial(value, ChangeSet.ofWords(2))
                    .end());
            seeds.add(Arrays.copyOfRange(message, PvaHeader.SIZE, message.length));
        }
        // Big-endian: a structure whose second field reuses the cached type of its first; then a bounded string.
        seeds.add(HexFormat.of()
                .parseHex("01" + "800002" + "0161fd0001800001017822" + "0162fe0001" + "0000000100000002" + "00"));
        seeds.add(HexFormat.of().parseHex("00" + "8310" + "0161"));
        return seeds;
    }

    @Override
    public boolean accept(byte[] input) {
        ByteOrder order = input.length > 0 && (input[0] & 1) != 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        MessageReader in = open(Encoded.ofPvaClient(
                out -> out.order(order).begin(PvaCommand.RPC).writeBytes(input).end()));
        try {
            in.skip(1);
            while (in.remaining() > 0) {
                Type type = in.readType();
                Object value = type == null ? null : in.readValue(type);
                if (value instanceof Structure structure) {
                    Request.from(structure).toStructure();
                    value = in.readPartial(structure, in.readChangeSet());
                }
                if (value != null) {
                    requireRoundTrip(type, value);
                }
            }
            return true;
        } catch (MalformedException refused) {
            Refusals.requireClear(input, refused.getMessage());
            return false;
        }
    }

    private static void requireRoundTrip(Type type, Object value) {
        MessageReader again = open(Encoded.ofPvaServer(out -> out.begin(PvaCommand.RPC)
                .writeType(type)
                .writeValue(type, value)
                .end()));
        if (!type.equals(again.readType()) || !value.equals(again.readValue(type))) {
            throw new AssertionError("it changed on the way: " + value);
        }
        var unused = value + PvJson.write(value);
    }

    private static MessageReader open(byte[] message) {
        return new MessageReader().open(Unpooled.wrappedBuffer(message), 0);
    }

    /** By way of the type cache, a short message may stand for as many fields as the limit allows. */
    @Override
    public long allowance() {
        return 128 << 20;
    }
}
