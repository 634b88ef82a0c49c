package io.kicker.pva.shared;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecentStringsTest {
    @Test
    void repeatedAndNearlyRepeatedArraysArriveAsTheyWereSent() {
        List<Array> arrays = Stream.<List<String>>of(
                        List.of(),
                        List.of("a"),
                        List.of("a", ""),
                        List.of("a", "b"),
                        List.of("a", "c"),
                        List.of("a", "a", "", "a", "b"),
                        new Random(1).ints(300, 0, 300).mapToObj("w"::repeat).toList(),
                        List.of("é".repeat(200), "x".repeat(3000)),
                        List.of("y".repeat(RecentStrings.MOST_BYTES), "z"))
                .map(strings -> Array.of(ScalarType.STRING, strings))
                .toList();
        ByteBuf wire = Unpooled.buffer();
        MessageWriter writer = MessageWriter.ofServer(() -> wire);
        var reader = new MessageReader();
        var random = new Random(1);
        for (int i = 0; i < 500; i++) {
            Array sent = arrays.get(random.nextInt(arrays.size()));
            wire.clear();
            writer.order(random.nextInt(4) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            writer.begin(0).writeArray(sent).writeInt(i).end();

            assertThat(reader.open(wire, 0).readValue(ScalarType.STRING.array()))
                    .isEqualTo(sent);
            assertThat(reader.readInt()).isEqualTo(i);
        }
    }
}
