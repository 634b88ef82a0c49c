package io.kicker.ioc.internal.control.shell;

import io.kicker.channel.ChannelException;
import io.kicker.pvdata.ScalarType;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * One use of a command. As in iocsh, an argument that is left out is empty or zero, and extra ones are ignored.
 *
 * @param out where results go, which may be a file
 */
public record CommandCall(ShellCommand command, List<String> arguments, PrintWriter out) {
    public String text(int index) {
        return index < arguments.size() ? arguments.get(index) : "";
    }

    /** An argument that must be there, though it may be empty. */
    public String required(int index) {
        if (index >= arguments.size()) {
            throw new IllegalArgumentException("usage: " + command.usage());
        }
        return arguments.get(index);
    }

    public int integer(int index) {
        return text(index).isEmpty() ? 0 : (Integer) ScalarType.INT.convert(text(index));
    }

    public double real(int index) {
        return text(index).isEmpty() ? 0 : (Double) ScalarType.DOUBLE.convert(text(index));
    }

    public void print(String line) {
        out.println(line);
    }

    public void print(List<String> lines) {
        lines.forEach(out::println);
    }

    /** Refuses the command unless the IOC runs. */
    void requireRunning(BooleanSupplier running) {
        if (!running.getAsBoolean()) {
            throw new ChannelException(command.name() + " works only after iocInit");
        }
    }
}
