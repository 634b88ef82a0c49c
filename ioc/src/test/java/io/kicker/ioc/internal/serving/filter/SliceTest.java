package io.kicker.ioc.internal.serving.filter;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SliceTest {
    @ParameterizedTest
    @ValueSource(strings = {"2147483648", "0x100000000", "08"})
    void anIndexThatIsNoIntIsNamed(String index) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Slice.ofShorthand("[1:" + index + "]"))
                .withMessageStartingWith("the index " + index + " must fit in 32 bits");
    }
}
