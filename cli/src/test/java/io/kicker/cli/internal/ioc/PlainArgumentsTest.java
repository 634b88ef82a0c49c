package io.kicker.cli.internal.ioc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class PlainArgumentsTest {
    @Provide
    Arbitrary<List<String>> arguments() {
        return Arbitraries.of(
                        "-S", "-m", "-d", "-d", "-a", "--", "-", "", "-Sd", "a.db", "P=a,Q=\"b c\"", "\"x\"", "@f")
                .list()
                .ofMaxSize(5);
    }

    @Property(seed = "1", tries = 3000)
    void whatItReadsIsWhatPicocliReads(@ForAll("arguments") List<String> arguments) {
        var plain = new SoftIocOptions();
        PlainArguments.read(arguments, plain).ifPresent(flags -> {
            var parsed = new SoftIocOptions();
            var result = new CommandLine(parsed).setExpandAtFiles(false).parseArgs(arguments.toArray(String[]::new));

            assertThat(flags)
                    .isEqualTo(result.matchedOptions().stream()
                            .map(OptionSpec::longestName)
                            .toList());
            assertThat(plain).usingRecursiveComparison().isEqualTo(parsed);
        });
    }

    @Test
    void theUsualArgumentsArePlain() {
        assertThat(PlainArguments.read(List.of("-S", "-m", "P=a", "-d", "a.db", "st.cmd"), new SoftIocOptions()))
                .contains(List.of("-S", "-m", "-d"));
    }
}
