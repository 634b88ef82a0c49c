package io.kicker.ioc.internal.control.shell;

import io.kicker.channel.ChannelException;
import io.kicker.ioc.device.ShellCall;
import io.kicker.pvdata.ScalarType;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * One use of a command.
 *
 * @param out where results go, which may be a file
 */
public record CommandCall(ShellCommand command, List<String> arguments, PrintWriter out) implements ShellCall {
    @Override
    public String name() {
        return command.name();
    }

    @Override
    public String text(int index) {
        return index < arguments.size() ? arguments.get(index) : "";
    }

    @Override
    public String required(int index) {
        if (index >= arguments.size()) {
            throw new IllegalArgumentException("usage: " + command.usage());
        }
        return arguments.get(index);
    }

    @Override
    public int integer(int index) {
        return text(index).isEmpty() ? 0 : (Integer) ScalarType.INT.convert(text(index));
    }

    @Override
    public double real(int index) {
        return text(index).isEmpty() ? 0 : (Double) ScalarType.DOUBLE.convert(text(index));
    }

    @Override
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
