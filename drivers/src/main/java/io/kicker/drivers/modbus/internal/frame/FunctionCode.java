package io.kicker.drivers.modbus.internal.frame;

import java.util.Optional;
import java.util.stream.Stream;

/** The functions that a port can have. The two halves of function 23 are separate ones. */
public enum FunctionCode {
    READ_COILS(1, 2000),
    READ_DISCRETE_INPUTS(2, 2000),
    READ_HOLDING_REGISTERS(3, 125),
    READ_INPUT_REGISTERS(4, 125),
    WRITE_COIL(5, 1968),
    WRITE_REGISTER(6, 123),
    WRITE_COILS(15, 1968),
    WRITE_REGISTERS(16, 123),
    REPORT_SERVER_ID(17, 125),
    READ_BY_23(123, 125),
    WRITE_BY_23(223, 123);

    private final int number;
    private final int longest;

    FunctionCode(int number, int longest) {
        this.number = number;
        this.longest = longest;
    }

    public static Optional<FunctionCode> of(int number) {
        return Stream.of(values()).filter(function -> function.number == number).findFirst();
    }

    /** The number by which a script names it. */
    public int number() {
        return number;
    }

    /** The number on the wire. */
    int code() {
        return number % 100;
    }

    /** The most bits or registers that a port may have. */
    public int longest() {
        return longest;
    }

    public boolean isForBits() {
        return this == READ_COILS || this == READ_DISCRETE_INPUTS || this == WRITE_COIL || this == WRITE_COILS;
    }

    public boolean writes() {
        return reader() != this;
    }

    /** Whether one request writes a whole array. */
    public boolean writesMany() {
        return writes() && this != WRITE_COIL && this != WRITE_REGISTER;
    }

    /** The function that reads the same memory. */
    public FunctionCode reader() {
        return switch (this) {
            case WRITE_COIL, WRITE_COILS -> READ_COILS;
            case WRITE_REGISTER, WRITE_REGISTERS -> READ_HOLDING_REGISTERS;
            case WRITE_BY_23 -> READ_BY_23;
            default -> this;
        };
    }
}
