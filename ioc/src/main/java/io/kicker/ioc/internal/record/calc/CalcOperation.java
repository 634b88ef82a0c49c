package io.kicker.ioc.internal.record.calc;

import java.util.List;

/** What a node of an expression computes. A function is spelt as its name, and {@link CalcDialect} says who has it. */
public enum CalcOperation {
    CONSTANT,
    ARGUMENT,
    VAL,
    RANDOM,
    /** Stores its first operand in the variable that is its second. */
    ASSIGN,
    /** Runs two statements, and gives the result of the first. */
    FIRST,
    /** Runs two statements, and gives the result of the second. */
    SECOND,
    CHOOSE,

    // Base's signs and functions.
    NEGATE("-"),
    LOGICAL_NOT("!"),
    COMPLEMENT("~", "NOT"),
    ABS,
    SQRT("SQRT", "SQR"),
    EXP,
    LN("LN", "LOGE"),
    LOG,
    CEIL,
    FLOOR,
    NINT,
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    SINH,
    COSH,
    TANH,
    ISINF,
    ISNAN,
    FINITE,
    MIN,
    MAX,
    FMOD,
    ATAN2,

    // Base's operators.
    OR(2, "||"),
    BIT_OR(2, "|", "OR"),
    BIT_XOR(2, "XOR"),
    AND(4, "&&"),
    BIT_AND(4, "&", "AND"),
    SHIFT_LEFT(4, "<<"),
    SHIFT_RIGHT(4, ">>"),
    SHIFT_RIGHT_UNSIGNED(4, ">>>"),
    EQUAL(6, "=", "=="),
    UNEQUAL(6, "#", "!="),
    LESS(6, "<"),
    AT_MOST(6, "<="),
    GREATER(6, ">"),
    AT_LEAST(6, ">="),
    ADD(8, "+"),
    SUBTRACT(8, "-"),
    MULTIPLY(10, "*"),
    DIVIDE(10, "/"),
    REMAINDER(10, "%"),
    POWER(12, "^", "**"),

    // What the calc module adds.
    GREATER_OF(5, ">?"),
    LESSER_OF(5, "<?"),
    SUBTRACT_LAST(8, "|-"),
    UNTIL,
    NUMBER_AT("@"),
    STRING_AT("@@"),
    DBL,
    STR,
    LEN,
    BYTE,
    TR_ESC("TR_ESC", "$T"),
    ESC("ESC", "$E"),
    CRC16,
    MODBUS,
    XOR8,
    ADD_XOR8,
    LRC,
    AMODBUS,
    PRINTF("PRINTF", "$P"),
    SSCANF("SSCANF", "$S"),
    READ("READ", "$R"),
    WRITE("WRITE", "$W"),
    STRING,
    SVAL,
    SUBSTRING,
    REPLACE,
    GAUSSIAN;

    /** How tightly an operator binds, or 0 for anything else. All operators associate to the left. */
    final int strength;

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list
    final List<String> spellings;

    CalcOperation(String... spellings) {
        this(0, spellings);
    }

    CalcOperation(int strength, String... spellings) {
        this.strength = strength;
        this.spellings = spellings.length == 0 ? List.of(name()) : List.of(spellings);
    }

    /** Whether it takes the one operand that follows, and never a list in parentheses. */
    boolean isSign() {
        return switch (this) {
            case NEGATE, LOGICAL_NOT, COMPLEMENT, UNTIL, NUMBER_AT, STRING_AT -> true;
            default -> false;
        };
    }

    /** How many operands a function takes, unless it takes any number. */
    int arity() {
        return switch (this) {
            case ATAN2, FMOD, PRINTF, SSCANF, READ, WRITE -> 2;
            default -> 1;
        };
    }
}
