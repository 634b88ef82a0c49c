package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The slips that real databases run with for years. The values are those of softIoc 7.0.9. */
class IgnoredFieldsTest {
    @RegisterExtension
    final TypedIoc typed = new TypedIoc();

    @Test
    void aFieldThatTheTypeLacksCostsOnlyAWarning() throws IOException {
        assertThat(
                        typed.start(
                                "record(stringin, s) { field(ZSVR, MAJOR) field(VAL, hi) } record(ai, a) { field(ZSV, MINOR) }"))
                .contains("warning: s: stringin has no field ZSVR; the field is ignored", "ai has no field ZSV;");
        assertThat(typed.type("dbgf s")).contains("\"hi\"");
    }

    @Test
    void aLabelThatIsTooLongStaysEmpty() throws IOException {
        String printed = typed.start("""
                record(ao, a) { field(DESC, %1$s) field(EGU, %1$s) field(DRVH, 5) }
                record(bo, b) { field(ONAM, %1$s) field(ZNAM, z) }
                """.formatted("x".repeat(41)));

        assertThat(printed).contains("a.DESC: the text has 41 characters, and the field holds 40", "a.EGU", "b.ONAM");
        assertThat(typed.type("dbl ao \"DESC EGU DRVH\"")).isEqualTo("a, \"\", \"\", \"5\"");
        assertThat(typed.type("dbl bo \"ZNAM ONAM\"")).isEqualTo("b, \"z\", \"\"");
    }
}
