package io.kicker.network.internal;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SharedEncodingsTest {
    private final Queue<Runnable> sweeps = new ArrayDeque<>();
    private final SharedEncodings encodings = new SharedEncodings(sweeps::add);

    /** Changing it behind the array's back shows whether the array is encoded again. */
    private final short[] elements = {1, 2};

    private final Array array = Array.wrap(ScalarType.SHORT, elements);

    private String send(Array numbers, ByteOrder order) {
        ByteBuf bytes = encodings.retain(numbers, order);
        String hex = ByteBufUtil.hexDump(bytes);
        bytes.release();
        return hex;
    }

    private void sweep(int times) {
        for (int i = 0; i < times && !sweeps.isEmpty(); i++) {
            sweeps.remove().run();
        }
    }

    @AfterEach
    void allIsFreedAndTheSweepsEnd() {
        sweep(2);
        assertThat(sweeps).isEmpty();
    }

    @Test
    void eachArrayAndOrderHasItsOwnBytes() {
        assertThat(send(array, BIG_ENDIAN)).isEqualTo("00010002");
        assertThat(send(array, LITTLE_ENDIAN)).isEqualTo("01000200");
        assertThat(send(Array.wrap(ScalarType.SHORT, new short[] {3}), BIG_ENDIAN))
                .isEqualTo("0003");
        assertThat(sweeps).hasSize(1);
    }

    @Test
    void anArrayIsEncodedOnceForAsLongAsItIsAskedFor() {
        send(array, BIG_ENDIAN);
        elements[0] = 9;
        for (int i = 0; i < 3; i++) {
            sweep(1);
            assertThat(send(array, BIG_ENDIAN)).isEqualTo("00010002");
        }
        sweep(2);
        assertThat(send(array, BIG_ENDIAN)).isEqualTo("00090002");
    }

    @Test
    void bytesThatASlowReaderHoldsAreKeptAndShared() {
        ByteBuf unsent = encodings.retain(array, BIG_ENDIAN);
        elements[0] = 9;
        sweep(5);

        assertThat(send(array, BIG_ENDIAN))
                .isEqualTo(ByteBufUtil.hexDump(unsent))
                .isEqualTo("00010002");
        unsent.release();
    }
}
