package io.kicker.ioc.internal.record.synapps.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.kicker.limit.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StringExpressionTest {
    static List<String> answers() throws IOException {
        try (InputStream in = Objects.requireNonNull(StringExpressionTest.class.getResourceAsStream("answers.txt"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("answers")
    void givesTheAnswerOfTheCalcModule(String line) {
        String text = line.substring(0, line.indexOf(" -> "));
        String answer = line.substring(text.length() + " -> ".length());
        if (answer.equals("syntax")) {
            assertThatIllegalArgumentException().isThrownBy(() -> StringExpression.compile(text, Settings.ofProcess()));
            return;
        }
        var expression = StringExpression.compile(text, Settings.ofProcess());
        CalcValue result = expression.evaluate(new Examples());
        if (answer.equals("fails")) {
            assertThat(result).isNull();
            return;
        }
        String[] parts = answer.split(" ", 2);
        assertThat(Objects.requireNonNull(result).number()).isCloseTo(Double.parseDouble(parts[0]), within(1e-12));
        assertThat("[" + expression.show(result, 2) + "]").isEqualTo(parts[1]);
    }

    @Test
    void nestedLoopsShareOneLimit() {
        var variables = new Examples();
        StringExpression.compile("UNTIL(B:=UNTIL(F:=F+1;0);0)", Settings.ofProcess())
                .evaluate(variables);
        assertThat(variables.number(5)).isEqualTo(Evaluation.MOST_TURNS);
    }

    @Test
    void aFaultSaysWhereItIs() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StringExpression.compile("AA[1;2]", Settings.ofProcess()))
                .withMessage("an operator or , is expected at character 5 of the expression \"AA[1;2]\"");
    }

    @Test
    void aDamagedExpressionIsRefusedOrEvaluatedButNeverThrows() throws IOException {
        var random = new Random(7);
        List<String> sound = answers().stream()
                .map(line -> line.substring(0, line.indexOf(" -> ")))
                .toList();
        int compiled = 0;
        for (int i = 0; i < 10_000; i++) {
            var text = new StringBuilder(sound.get(random.nextInt(sound.size())));
            text.setCharAt(random.nextInt(text.length()), (char) (' ' + random.nextInt(95)));
            StringExpression expression;
            try {
                expression = StringExpression.compile(text.toString(), Settings.ofProcess());
            } catch (IllegalArgumentException refused) {
                assertThat(refused).hasMessageContaining(text.toString());
                continue;
            }
            expression.evaluate(new Examples());
            compiled++;
        }
        assertThat(compiled).isGreaterThan(1000);
    }

    private static final class Examples implements Variables {
        private final double[] numbers = Arrays.copyOf(new double[] {1, 2, 3, 4.5, -2}, 12);
        private final String[] texts = {"abc", "12.5 mm", "a,b,c", "V=1.25", "", "", "", "", "", "", "", ""};

        private static boolean exists(int index) {
            return index >= 0 && index < 12;
        }

        @Override
        public double number(int index) {
            return exists(index) ? numbers[index] : 0;
        }

        @Override
        public void setNumber(int index, double value) {
            if (exists(index)) {
                numbers[index] = value;
            }
        }

        @Override
        public String text(int index) {
            return exists(index) ? texts[index] : "";
        }

        @Override
        public void setText(int index, String value) {
            if (exists(index)) {
                texts[index] = value;
            }
        }

        @Override
        public double previousNumber() {
            return 7;
        }

        @Override
        public String previousText() {
            return "old";
        }
    }
}
