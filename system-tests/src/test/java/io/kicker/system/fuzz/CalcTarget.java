package io.kicker.system.fuzz;

import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.synapps.expression.CalcValue;
import io.kicker.ioc.internal.record.synapps.expression.StringExpression;
import io.kicker.ioc.internal.record.synapps.expression.Variables;
import io.kicker.limit.Settings;
import java.util.Arrays;
import java.util.List;

/** CALC and the calc module's string expressions. What compiles is also evaluated, which must never throw. */
final class CalcTarget implements Target {
    private static final double[] NUMBERS = {1, -2.5, 0, 1e300, Double.NaN, Double.NEGATIVE_INFINITY, 0x1p31, 39};

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                "A+B*C-D/E%F**2^G",
                "a:=0x1F;b:=.5e-3;(A>=B&&C!=D||!E)?MAX(A,B,PI):MIN(VAL,D2R,R2D)",
                "~A AND B OR C XOR NOT D<<1>>2>>>3#4=5<=6",
                "ABS(SQRT(EXP(LN(LOG(CEIL(FLOOR(NINT(A))))))))+ATAN2(A,B)+FMOD(A,B)",
                "SIN COS TAN ASIN ACOS ATAN SINH COSH TANH A+ISINF(INF)+ISNAN(NAN,A)+FINITE(A,B)",
                "AA+'text'[1,-2]{'x',\"y\"}-|BB|-SVAL>?CC<?STR(A)>>2",
                "PRINTF('%-+08.3lf',A)+$P('%#5x%%',B)+$P('%.4s',AA)+$P('%c',H)+$P('%g',D)+$P('%e',D)",
                "SSCANF('v=12 ab 0x1f','v=%*d %*[^0-9]%i')+$S('1.5e3','%3f')+$S('17','%o')+$S(AA,'%2c')",
                "READ('\\x01\\002\\n\\\\ab','%*2c%hd')+WRITE('%lf',A)+TR_ESC('\\x41')+ESC(BB)",
                "MODBUS(CRC16(AA))+ADD_XOR8(XOR8(BB))+AMODBUS(LRC('0A1B'))",
                "UNTIL(A:=A+1;@@1:=@@0+'x';@A>LEN(BB)+BYTE(AA)+DBL('x5')+INT(S2R*R2S))");
    }

    @Override
    public boolean accept(byte[] input) {
        String text = Target.text(input);
        var plain = Refusals.attempt(input, () -> Expression.compile(text, Settings.ofProcess()));
        plain.ifPresent(expression -> expression.evaluate(Arrays.copyOf(NUMBERS, Expression.ARGUMENTS), 7));
        var withStrings = Refusals.attempt(input, () -> StringExpression.compile(text, Settings.ofProcess()));
        withStrings.ifPresent(expression -> {
            CalcValue result = expression.evaluate(new Arguments());
            if (result != null) {
                expression.show(result, 3);
            }
        });
        return plain.isPresent() || withStrings.isPresent();
    }

    /** A loop may turn a thousand times. */
    @Override
    public long allowance() {
        return 256 << 20;
    }

    private static final class Arguments implements Variables {
        private final double[] numbers = NUMBERS.clone();
        private final String[] texts = {"12.5 volts", "\\x01é\"", ""};

        @Override
        public double number(int index) {
            return numbers[Math.floorMod(index, numbers.length)];
        }

        @Override
        public void setNumber(int index, double value) {
            numbers[Math.floorMod(index, numbers.length)] = value;
        }

        @Override
        public String text(int index) {
            return texts[Math.floorMod(index, texts.length)];
        }

        @Override
        public void setText(int index, String value) {
            texts[Math.floorMod(index, texts.length)] = value;
        }

        @Override
        public double previousNumber() {
            return 7;
        }
    }
}
