package io.kicker.ioc.internal.record.calc;

/** CALC's operators and functions. Where C leaves a result open, it is the one that EPICS Base gives on x86-64. */
public final class Arithmetic {
    private Arithmetic() {}

    public static double apply(CalcOperation operation, double x) {
        return switch (operation) {
            case NEGATE -> -x;
            case LOGICAL_NOT -> truth(x == 0);
            case COMPLEMENT -> ~bits(x);
            case ABS -> Math.abs(x);
            case SQRT -> Math.sqrt(x);
            case EXP -> Math.exp(x);
            case LN -> Math.log(x);
            case LOG -> Math.log10(x);
            case CEIL -> Math.ceil(x);
            case FLOOR -> Math.floor(x);
            case NINT -> integer(x + Math.copySign(0.5, x));
            case SIN -> Math.sin(x);
            case COS -> Math.cos(x);
            case TAN -> Math.tan(x);
            case ASIN -> Math.asin(x);
            case ACOS -> Math.acos(x);
            case ATAN -> Math.atan(x);
            case SINH -> Math.sinh(x);
            case COSH -> Math.cosh(x);
            case TANH -> Math.tanh(x);
            case ISINF -> Double.isInfinite(x) ? Math.signum(x) : 0;
            case ISNAN -> truth(Double.isNaN(x));
            case FINITE -> truth(Double.isFinite(x));
            default -> throw new AssertionError(operation);
        };
    }

    public static double apply(CalcOperation operation, double x, double y) {
        return switch (operation) {
            case ADD -> x + y;
            case SUBTRACT, SUBTRACT_LAST -> x - y;
            case MULTIPLY -> x * y;
            case DIVIDE -> x / y;
            case EQUAL -> truth(x == y);
            case UNEQUAL -> truth(x != y);
            case LESS -> truth(x < y);
            case AT_MOST -> truth(x <= y);
            case GREATER -> truth(x > y);
            case AT_LEAST -> truth(x >= y);
            case AND -> truth(x != 0 && y != 0);
            case OR -> truth(x != 0 || y != 0);
            case FIRST -> x;
            case SECOND -> y;
            default -> applyRarer(operation, x, y);
        };
    }

    private static double applyRarer(CalcOperation operation, double x, double y) {
        return switch (operation) {
            case REMAINDER -> integer(y) == 0 ? Double.NaN : integer(x) % integer(y);
            case POWER -> power(x, y);
            case FMOD -> x % y;
            // CALC takes the abscissa first.
            case ATAN2 -> Math.atan2(y, x);
            // Unlike Math's, these keep the first of two zeros, whatever their signs.
            case MIN, LESSER_OF -> x <= y || Double.isNaN(x) ? x : y;
            case MAX, GREATER_OF -> x >= y || Double.isNaN(x) ? x : y;
            case BIT_AND -> bits(x) & bits(y);
            case BIT_OR -> bits(x) | bits(y);
            case BIT_XOR -> bits(x) ^ bits(y);
            case SHIFT_LEFT -> bits(x) << bits(y);
            case SHIFT_RIGHT -> bits(x) >> bits(y);
            case SHIFT_RIGHT_UNSIGNED -> (double) Integer.toUnsignedLong(bits(x) >>> bits(y));
            default -> throw new AssertionError(operation);
        };
    }

    private static double truth(boolean condition) {
        return condition ? 1 : 0;
    }

    /** C gives 1 in two cases where Java gives NaN. */
    private static double power(double x, double y) {
        return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
    }

    /** The whole part as a signed 32-bit number; the least of those if it does not fit. */
    private static int integer(double x) {
        return x < 0x1p31 ? (int) x : Integer.MIN_VALUE;
    }

    /** The 32 bits that a number stands for, whether it was written signed or unsigned. */
    private static int bits(double x) {
        if (x < 0) {
            return (int) x;
        }
        return x < 0x1p63 ? (int) (long) x : 0;
    }
}
