package io.kicker.pva.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.limit.Settings;
import io.kicker.network.internal.MalformedException;
import io.kicker.network.shared.Addresses;
import io.kicker.pvdata.AnyType;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Field;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.net.InetSocketAddress;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodecTest {
    private static ByteBuf encode(boolean bigEndian, Consumer<MessageWriter> payload) {
        ByteBuf bytes = Unpooled.buffer();
        MessageWriter out = MessageWriter.ofServer(() -> bytes);
        payload.accept(out.order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .begin(PvaCommand.GET));
        out.end();
        return bytes;
    }

    private static MessageReader reader(boolean bigEndian, Consumer<MessageWriter> payload) {
        return new MessageReader().open(encode(bigEndian, payload), 0);
    }

    private static MessageReader reader(String hex) {
        return reader(false, out -> out.writeBytes(bytes(hex)));
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }

    private static String payloadOf(ByteBuf message) {
        return ByteBufUtil.hexDump(message.skipBytes(PvaHeader.SIZE));
    }

    @Property(seed = "1", tries = 200)
    void typesAndValuesSurviveInBothByteOrders(@ForAll long seed, @ForAll boolean bigEndian) {
        var data = new RandomData(seed);
        var value = (Structure) data.value(data.structure(3));

        MessageReader in = reader(bigEndian, out -> out.writeTypedStructure(value));

        assertThat(in.readTypedStructure()).isEqualTo(value);
        assertThat(in.remaining()).isZero();
    }

    @Property(seed = "2", tries = 200)
    void aPartialValueChangesJustTheMarkedFields(@ForAll long seed, @ForAll boolean bigEndian) {
        var data = new RandomData(seed);
        StructureType type = data.structure(3);
        var before = (Structure) data.value(type);
        var after = (Structure) data.value(type);
        ChangeSet marked = data.marks(type);

        MessageReader in = reader(bigEndian, out -> out.writeChangeSet(marked).writePartial(after, marked));

        assertThat(in.readChangeSet()).isEqualTo(marked);
        assertThat(in.readPartial(before, marked)).isEqualTo(before.with(after, marked));
        assertThat(in.remaining()).isZero();
    }

    @Property(seed = "3", tries = 500)
    void aDamagedMessageIsEitherRefusedOrMeansSomething(@ForAll long seed) {
        var data = new RandomData(seed);
        ByteBuf bytes = encode(false, out -> out.writeTypedStructure((Structure) data.value(data.structure(2))));
        var random = new Random(seed);
        bytes.setByte(random.nextInt(PvaHeader.SIZE, bytes.writerIndex()), random.nextInt());

        Structure decoded;
        try {
            decoded = new MessageReader().open(bytes, 0).readTypedStructure();
        } catch (MalformedException e) {
            assertThat(e).hasMessageStartingWith("bad message 0xa at byte ");
            return;
        }
        assertThat(reader(false, out -> out.writeTypedStructure(decoded)).readTypedStructure())
                .isEqualTo(decoded);
    }

    @Property(seed = "4", tries = 100)
    void segmentsMayBeCutAnywhere(@ForAll long seed) {
        var data = new RandomData(seed);
        var value = (Structure) data.value(data.structure(2));
        ByteBuf payload = encode(false, out -> out.writeTypedStructure(value)).skipBytes(PvaHeader.SIZE);
        var received = new ArrayList<Structure>();
        var reassembler = new Reassembler(Settings.ofProcess(), in -> received.add(in.readTypedStructure()));
        var random = new Random(seed);

        reassembler.accept(segment(PvaHeader.FIRST_SEGMENT, payload.readSlice(1)), 0);
        while (payload.isReadable()) {
            reassembler.accept(
                    segment(PvaHeader.SEGMENT, payload.readSlice(random.nextInt(payload.readableBytes() + 1))), 0);
        }
        reassembler.accept(segment(PvaHeader.LAST_SEGMENT, payload), 0);

        assertThat(received).containsExactly(value);
        assertThat(reassembler.heldBytes()).isZero();
    }

    private static ByteBuf segment(int flags, ByteBuf payload) {
        return Unpooled.buffer()
                .writeLongLE(PvaHeader.of(flags, PvaCommand.PUT, payload.readableBytes()))
                .writeBytes(payload);
    }

    @Test
    void segmentsCountTogetherAgainstTheLimit() {
        var reassembler = new Reassembler(Settings.of(Map.of("EPICS_KICKER_MAX_MESSAGE_BYTES", "100")), in -> {});
        reassembler.accept(segment(PvaHeader.FIRST_SEGMENT, Unpooled.wrappedBuffer(new byte[60])), 0);

        assertThatThrownBy(
                        () -> reassembler.accept(segment(PvaHeader.SEGMENT, Unpooled.wrappedBuffer(new byte[60])), 0))
                .hasMessageContaining("limit of 100 bytes");
    }

    @Test
    void largeArraysAreSharedAndKeepTheirPlace() {
        Array large =
                Array.ofDoubles(IntStream.range(0, 10_000).asDoubleStream().toArray());
        Structure value = StructureType.builder("")
                .add("a", ScalarType.DOUBLE.array())
                .add("between", ScalarType.STRING)
                .add("b", ScalarType.DOUBLE.array())
                .add("after", ScalarType.INT)
                .build()
                .create(large, "text", large, 7);

        assertThat(reader(true, out -> out.writeTypedStructure(value)).readTypedStructure())
                .isEqualTo(value);
    }

    @Test
    void aBitSetIsWholeWordsInMessageOrderAndThenBytes() {
        ChangeSet bits = ChangeSet.ofWords(1, 0x0302);

        assertThat(payloadOf(encode(false, out -> out.writeChangeSet(bits)))).isEqualTo("0a01000000000000000203");
        assertThat(payloadOf(encode(true, out -> out.writeChangeSet(bits)))).isEqualTo("0a00000000000000010203");
    }

    @Test
    void sizesFrom254TakeFiveBytes() {
        assertThat(payloadOf(
                        encode(false, out -> out.writeSize(253).writeSize(254).writeSize(-1))))
                .isEqualTo("fdfefe000000ff");
    }

    @Test
    void cachedTypesAreReusedAtAnyDepthAndMayBeRedefined() {
        MessageReader in = reader("fd 0100 22   80 00 01 0178 fe 0100   fd 0100 60   fe 0100");

        assertThat(in.readType()).isEqualTo(ScalarType.INT);
        assertThat(in.readType())
                .isEqualTo(StructureType.builder("").add("x", ScalarType.INT).build());
        assertThat(in.readType()).isEqualTo(ScalarType.STRING);
        assertThat(in.readType()).isEqualTo(ScalarType.STRING);
    }

    @Test
    void cachedTypesCannotDoubleForEver() {
        var hex = new StringBuilder("fd 0000 80 00 00");
        for (int id = 1; id < 60; id++) {
            hex.append(String.format("fd %02x00 80 00 02 0161 fe %02x00 0162 fe %02x00", id, id - 1, id - 1));
        }
        MessageReader in = reader(hex.toString());

        assertThatThrownBy(() -> Stream.generate(in::readType).limit(60).forEach(type -> {}))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining("more than");
    }

    @Test
    void theCacheIsBoundedAcrossMessages() {
        var fields = IntStream.range(0, 50_000).mapToObj(i -> new Field("f" + i, ScalarType.INT));
        StructureType wide = StructureType.of("", fields.toList());
        var in = new MessageReader();

        assertThatThrownBy(() -> IntStream.range(0, 10)
                        .mapToObj(id -> encode(
                                false, out -> out.writeByte(0xfd).writeShort(id).writeType(wide)))
                        .forEach(message -> in.open(message, 0).readType()))
                .hasMessageContaining("the cached types hold more than");
    }

    @Test
    void elementsThatTakeNoRoomCannotMultiply() {
        StructureType empty = StructureType.of("", List.of());
        var fields = IntStream.range(0, 5000).mapToObj(i -> new Field("f" + i, empty));
        Type hollow = StructureType.of("", fields.toList()).array();

        assertThatThrownBy(() -> reader("fd" + "01".repeat(0xfd)).readValue(hollow))
                .hasMessageContaining("expands to more than");
    }

    @Test
    void nestingIsLimitedInTypesAndInValues() {
        assertThatThrownBy(reader("80 00 01 0161".repeat(10_000))::readType).hasMessageContaining("64 deep");
        assertThatThrownBy(() -> reader("82".repeat(10_000)).readValue(AnyType.ANY))
                .hasMessageContaining("64 deep");
    }

    @ParameterizedTest
    @CsvSource({
        "4b fe ffffff7f, cannot fit",
        "4b 02 0000, ends 14 bytes early",
        "60 fe ffffffff, negative",
        "fe 0700, never defined",
        "80 00 02 0161 22 0161 22, two fields",
        "81 00 01 0161 22 05, no member number 5",
        "88 22, not of the kind",
        "3a 04, not supported"
    })
    void faultsAreNamed(String hex, String cause) {
        assertThatThrownBy(() -> reader(hex).readValue(AnyType.ANY))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining(cause);
    }

    @Property(seed = "5")
    void discoveryMessagesSurviveInBothByteOrders(@ForAll boolean bigEndian) {
        var address = new InetSocketAddress(Addresses.LOOPBACK, 50_750);
        var search = new PvaSearch(
                7, PvaSearch.UNICAST, address, List.of("tls", "tcp"), List.of(new PvaSearch.Name(-3, "µ")));
        var response = new PvaSearchResponse(new Guid(1, 2), 7, address, "tcp", true, List.of(-3));
        var beacon = new PvaBeacon(new Guid(1, 2), 200, 3, address, "tcp");

        assertThat(PvaSearch.read(alone(bigEndian, search::write))).isEqualTo(search);
        assertThat(PvaSearchResponse.read(alone(bigEndian, response::write))).isEqualTo(response);
        assertThat(PvaBeacon.read(alone(bigEndian, beacon::write))).isEqualTo(beacon);
        assertThat(alone(bigEndian, new PvaSearch(0, 0, address, List.of("tcp"), List.of())::write)
                        .remaining())
                .isEqualTo(PvaSearch.EMPTY_SIZE - PvaHeader.SIZE);
    }

    private static MessageReader alone(boolean bigEndian, Consumer<MessageWriter> message) {
        ByteBuf bytes = Unpooled.buffer();
        message.accept(
                MessageWriter.ofClient(() -> bytes).order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN));
        return new MessageReader().open(bytes, 0);
    }
}
