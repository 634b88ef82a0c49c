package io.kicker.ioc.internal.control.shell;

import io.kicker.ioc.device.ShellCall;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * A driver's variable, which {@code var} shows and sets.
 *
 * @param type its name in C
 * @param setter takes the value from the second argument
 */
public record ShellVariable(String type, Supplier<Number> getter, Consumer<ShellCall> setter) {
    public static ShellVariable of(AtomicInteger value) {
        return new ShellVariable("int", value::get, call -> value.set(call.integer(1)));
    }

    public static ShellVariable of(DoubleSupplier get, DoubleConsumer set) {
        return new ShellVariable("double", get::getAsDouble, call -> set.accept(call.real(1)));
    }
}
