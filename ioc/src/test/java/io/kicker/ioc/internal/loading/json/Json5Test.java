package io.kicker.ioc.internal.loading.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class Json5Test {
    @Test
    void aHexadecimalNumberIsReadWholeOrRefused() {
        assertThat(Json5.tree("[0x1F, '0x1F']")).hasToString("[31,\"0x1F\"]");
        assertThatIllegalArgumentException().isThrownBy(() -> Json5.tree("0x00000000000000011"));
    }

    @Test
    void aStringThatIsFullOfQuotesAndNeverClosedIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Json5.tree("'" + "\\'".repeat(200_000)));
    }

    @Test
    void aRefusalDoesNotSpeakOfTheLibrary() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Json5.tree("1".repeat(2000)))
                .withMessageEndingWith("maximum allowed (1000)");
    }
}
