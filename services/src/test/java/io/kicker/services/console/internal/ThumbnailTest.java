package io.kicker.services.console.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThumbnailTest {
    private static Structure image(Array pixels, int... sizes) {
        return NormativeTypes.ndArray()
                .defaultValue()
                .with("value", pixels)
                .with(
                        "dimension",
                        IntStream.of(sizes)
                                .mapToObj(size -> Map.of("size", size))
                                .toList());
    }

    private static Structure coloured(int mode, Structure image) {
        return image.with("attribute", List.of(Map.of("name", "ColorMode", "value", mode)));
    }

    private static Array levels(int... values) {
        return Array.of(ScalarType.UBYTE, IntStream.of(values).boxed().toList());
    }

    private static byte[] bytes(Structure image) {
        return Base64.getDecoder()
                .decode((String) Thumbnail.of(image).orElseThrow().draw().get("bytes"));
    }

    @Test
    void theThreeColourLayoutsGiveOnePicture() {
        assertThat(List.of(
                        coloured(2, image(levels(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 255), 3, 2, 2)),
                        coloured(3, image(levels(0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 255), 2, 3, 2)),
                        coloured(4, image(levels(0, 3, 6, 9, 1, 4, 7, 10, 2, 5, 8, 255), 2, 2, 3))))
                .allSatisfy(image -> assertThat(bytes(image)).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 255));
    }

    @Test
    void aLargePictureIsReducedWithoutLosingASpot() {
        double[] pixels = new double[1000 * 7];
        pixels[4 * 1000 + 998] = 12;
        pixels[0] = Double.NaN;
        byte[] bytes = bytes(image(Array.ofDoubles(pixels), 1000, 7));
        var expected = new byte[334 * 3];
        expected[334 + 332] = (byte) 255;
        assertThat(bytes).isEqualTo(expected);
    }

    @Test
    void aSaturatedPictureIsWhiteAndADarkOneBlack() {
        assertThat(bytes(image(levels(255, 255), 2, 1))).containsOnly(255);
        assertThat(bytes(image(levels(0, 0), 2, 1))).containsOnly(0);
    }

    @Test
    void whatIsNoWholePictureIsNotDrawn() {
        Array six = levels(1, 2, 3, 4, 5, 6);
        assertThat(List.of(
                        NormativeTypes.ndArray().defaultValue(),
                        image(six, 6),
                        image(six, 4, 2),
                        image(six, -2, -3),
                        image(six, 65_536, 65_536),
                        coloured(0, image(six, 3, 2, 1)),
                        image(six, 3, 2).with("codec.name", "lz4")))
                .allMatch(image -> Thumbnail.of(image).isEmpty());
    }
}
