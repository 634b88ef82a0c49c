package io.kicker.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kicker.limit.Settings;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class JsonReaderTest {
    @Test
    void aHexadecimalNumberIsReadWholeOrRefused() {
        assertThat(JsonReader.readJson5("[0x1F, '0x1F']", Settings.ofProcess())).isEqualTo(List.of(31L, "0x1F"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JsonReader.readJson5("0x00000000000000011", Settings.ofProcess()));
    }

    @Test
    void aStringThatIsFullOfQuotesAndNeverClosedIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JsonReader.readJson5("'" + "\\'".repeat(200_000), Settings.ofProcess()));
    }

    @Test
    void aRefusalDoesNotSpeakOfTheLibrary() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JsonReader.readJson5("1".repeat(2000), Settings.ofProcess()))
                .withMessageEndingWith("maximum allowed (1000)");
    }

    @Test
    void onlyADatabaseMayRepeatAKeyOrEscapeAnyCharacter() {
        var object = (JsonObject) Objects.requireNonNull(JsonReader.readJson5("{a:1,\na:'\\d'}", Settings.ofProcess()));
        assertThat(object.members())
                .containsExactly(new JsonObject.Member("a", 1L, 1), new JsonObject.Member("a", "d", 2));
        assertThatIllegalArgumentException().isThrownBy(() -> JsonReader.read("{a:1,a:2}", Settings.ofProcess()));
        assertThatIllegalArgumentException().isThrownBy(() -> JsonReader.read("'\\d'", Settings.ofProcess()));
    }
}
