package io.kicker.pvdata;

import static io.kicker.pvdata.ScalarType.BYTE;
import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.STRING;
import static io.kicker.pvdata.ScalarType.UBYTE;
import static io.kicker.pvdata.ScalarType.UINT;
import static io.kicker.pvdata.ScalarType.ULONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ArrayTest {
    @Property(seed = "3", tries = 200)
    void bytesSurviveARoundTripInEitherOrder(@ForAll ScalarType type, @ForAll boolean big, @ForAll long seed) {
        Assume.that(type != STRING);
        ByteOrder order = big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        var array = (Array) new RandomData(seed).value(type.array());
        ByteBuffer buffer = ByteBuffer.allocate(64).order(order).put((byte) 9);
        array.writeTo(buffer);

        assertThat(buffer.flip().position(1)).isEqualTo(array.asBytes(order));
        assertThat(Array.read(type, array.length(), buffer)).isEqualTo(array).hasSameHashCodeAs(array);
        assertThat(buffer.remaining()).isZero();
    }

    @Test
    void unsignedElementsNeverLookNegative() {
        assertThat(Array.wrap(UBYTE, new byte[] {-1}).get(0)).isEqualTo(255);
        assertThat(Array.wrap(UINT, new int[] {-1}).getLong(0)).isEqualTo(0xFFFF_FFFFL);
        assertThat(Array.wrap(ULONG, new long[] {-1}).getDouble(0)).isEqualTo(0x1p64);
    }

    @Test
    void aLengthIsCheckedBeforeAnythingIsAllocated() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Array.read(DOUBLE, Integer.MAX_VALUE, ByteBuffer.allocate(8)));
        assertThatIllegalArgumentException().isThrownBy(() -> Array.read(DOUBLE, -1, ByteBuffer.allocate(8)));
    }

    @Test
    void aConvertedJavaArrayIsACopy() {
        double[] source = {1, 2, 3};
        Array array = DOUBLE.array().convert(source);
        source[1] = 9;
        array.toDoubles()[1] = 9;

        assertThat(array.slice(1, 3)).isEqualTo(Array.ofDoubles(2, 3));
    }

    @Test
    void convertsElementsAndSingleValues() {
        assertThat(SHORT.array().convert(List.of("1", 2.5)).toList()).containsExactly(1, 2);
        assertThat(STRING.array().convert(7).toStrings()).containsExactly("7");
        assertThatIllegalArgumentException().isThrownBy(() -> BYTE.array().convert(Array.ofDoubles(300)));
        assertThatIllegalArgumentException().isThrownBy(() -> Array.wrap(INT, new long[0]));
    }
}
