package io.kicker.ioc.internal.record.calc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kicker.limit.Settings;
import java.util.stream.DoubleStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    /** A is 1, B is 2, and so on. */
    private final double[] arguments =
            DoubleStream.iterate(1, x -> x + 1).limit(Expression.ARGUMENTS).toArray();

    /** The expected values are those of EPICS Base 7.0.10, with VAL at 100. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            A+B*C-D/B              @ 5
            val + u                @ 121
            -B**2                  @ 4
            B^C^B                  @ 64
            B**-1                  @ 0.5
            1<<2+1                 @ 8
            1<<2<3                 @ 2
            1|2&4                  @ 1
            3 XOR 1 OR 8           @ 10
            0XOR5                  @ 5
            CANDF                  @ 2
            NOTA                   @ -2
            !A||!0&&B              @ 1
            A#B==1                 @ 1
            0?1:0?2:3              @ 3
            1?0?4:5:6              @ 5
            NaN?1:2                @ 1
            7.9%-3                 @ 1
            1%0.5                  @ NaN
            FMOD(-7.5,2)           @ -1.5
            0xFFFFFFFF             @ -1
            4294967295&-1          @ -1
            -8>>1                  @ -4
            -8>>>1                 @ 2147483644
            1<<33                  @ 2
            NaN|0                  @ 0
            NINT(-2.5)             @ -3
            NINT(1e10)             @ -2147483648
            MAX(A,C,B)+MIN(D,B)    @ 5
            MIN(1,NaN,0)           @ NaN
            ISNAN(1,NaN)           @ 1
            FINITE(1,Inf)          @ 0
            ISINF(-Infinity)       @ -1
            1**NaN                 @ 1
            ATAN2(0,1)*R2D         @ 90
            SQR D+ABS-A            @ 3
            LOG(1e3)+LN(1)+LOGE(1) @ 3
            COS(180*D2R)+SIN(0)    @ -1
            CEIL(.5)+FLOOR(-1.)    @ 0
            A:=5;A*2               @ 10
            A*2;A:=5               @ 2
            """)
    void computesAsBaseDoes(String text, double expected) {
        assertThat((Object) Expression.compile(text, Settings.ofProcess()).evaluate(arguments, 100))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            ''           @ an operand is expected at the end
            A+           @ an operand is expected at the end
            +A           @ an operand is expected at character 1
            A B          @ an operator is expected at character 3
            V            @ an operand is expected at character 1
            (A           @ an operator or ) is expected
            A)           @ there is no ( for the )
            A?B          @ an operator or : is expected
            A:B          @ there is no ? for the :
            A,B          @ there is no function for the comma
            VAL:=1;1     @ only an argument can stand before the :=
            A;B          @ only one statement may give a result
            A:=1         @ a statement that gives the result is missing
            ATAN2(1)     @ two operands are needed for ATAN2
            SIN(1,2)     @ one operand is needed for SIN
            0x100000000  @ up to 32 bits
            1e999        @ out of range
            .            @ a number is expected
            """)
    void aFaultNamesItsCause(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Expression.compile(text, Settings.ofProcess()))
                .withMessageContaining(cause);
    }

    @Test
    void assignmentsChangeTheArgumentsAtTheirOffset() {
        Expression expression = Expression.compile("B:=A+C; D:=B; B+D", Settings.ofProcess());
        double[] values = {9, 1, 0, 2, 0};

        assertThat(expression.evaluate(values, 1, 0)).isEqualTo(6);
        assertThat(values).containsExactly(9, 1, 3, 2, 3);
        assertThat(expression.inputs()).isEqualTo(0b0101);
        assertThat(expression.stores()).isEqualTo(0b1010);
    }

    @Test
    void onlyTheAllowedArgumentsCompile() {
        assertThat(Expression.compile("L", 12, Settings.ofProcess()).evaluate(arguments, 0))
                .isEqualTo(12);
        assertThatIllegalArgumentException().isThrownBy(() -> Expression.compile("M", 12, Settings.ofProcess()));
    }

    @Test
    void randomNumbersVaryBetweenZeroAndOne() {
        Expression random = Expression.compile("RNDM", Settings.ofProcess());
        assertThat(DoubleStream.generate(() -> random.evaluate(arguments, 0))
                        .limit(50)
                        .distinct())
                .hasSizeGreaterThan(40)
                .allMatch(x -> x >= 0 && x <= 1);
    }

    @Test
    void lengthAndNestingAreLimited() {
        assertThat(Expression.compile("A+".repeat(1000) + "A", Settings.ofProcess())
                        .evaluate(arguments, 0))
                .isEqualTo(1001);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Expression.compile("A+".repeat(2000) + "A", Settings.ofProcess()))
                .withMessageContaining("longer");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Expression.compile("(".repeat(2000), Settings.ofProcess()))
                .withMessageContaining("nesting");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Expression.compile("-".repeat(2000), Settings.ofProcess()))
                .withMessageContaining("nesting");
    }

    @Test
    void aCacheSharesWhatItCompiled() {
        var cache = new ExpressionCache();
        assertThat(cache.compile("A+1", Settings.ofProcess())).isSameAs(cache.compile("A+1", Settings.ofProcess()));
    }

    @Property(seed = "1", tries = 2000)
    void anyTextIsRefusedWithAPlaceOrKeepsItsValueInParentheses(@ForAll("texts") String text) {
        Expression expression;
        try {
            expression = Expression.compile(text, Settings.ofProcess());
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageContaining("of the expression");
            return;
        }
        assertThat((Object) Expression.compile("(" + text + ")", Settings.ofProcess())
                        .evaluate(arguments, 0))
                .isEqualTo(expression.evaluate(arguments, 0));
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "A", "B", "1", ".", "e", "0x", "-", "*", "%", ">>", "(", ")", ",", "?", ":", "MAX", "ß", " ")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
    }
}
