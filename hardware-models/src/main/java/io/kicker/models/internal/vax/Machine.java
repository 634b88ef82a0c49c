package io.kicker.models.internal.vax;

import io.kicker.models.Values;
import java.util.List;

/** The rated speed of a CPU and its memory. */
record Machine(String name, double peakMips, double widthBytes, double accessSeconds) {
    static final double INSTRUCTION_BYTES = 11;
    static final double HIT_RATE = 0.5;
    static final Machine VAX_780 = new Machine("780", 0.8, 8, 1.2e-6);

    /** The memory is the handout's. It rates only the 785, so other peaks are the 780's times the nominal speed. */
    private static final List<Machine> ALL = List.of(
            VAX_780,
            new Machine("785", 1.2, 8, 1.2e-6),
            new Machine("8200", 0.8, 8, 1.2e-6),
            new Machine("8550", 4.8, 32, 0.5e-6),
            new Machine("8600", 3.4, 16, 0.6e-6),
            new Machine("8650", 4.8, 16, 0.4e-6));

    static List<String> names() {
        return ALL.stream().map(Machine::name).toList();
    }

    static Machine of(Values values) {
        Machine stock = ALL.get(names().indexOf(values.text("cpu")));
        return new Machine(
                stock.name,
                values.number("peak_mips", stock.peakMips),
                values.number("width_bytes", stock.widthBytes),
                values.number("access_us", stock.accessSeconds * 1e6) / 1e6);
    }

    Machine withPeak(double mips) {
        return new Machine(name, mips, widthBytes, accessSeconds);
    }

    double memoryBytesPerSecond() {
        return widthBytes / accessSeconds;
    }
}
