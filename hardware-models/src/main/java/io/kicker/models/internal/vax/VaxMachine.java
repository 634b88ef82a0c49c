package io.kicker.models.internal.vax;

import io.kicker.models.Values;
import java.util.List;

/** The rated speed of a CPU and its memory. */
record VaxMachine(String name, double peakMips, double widthBytes, double accessSeconds) {
    static final double INSTRUCTION_BYTES = 11;
    static final double HIT_RATE = 0.5;
    static final VaxMachine VAX_780 = new VaxMachine("780", 0.8, 8, 1.2e-6);

    /** The memory is the handout's. It rates only the 785, so other peaks are the 780's times the nominal speed. */
    private static final List<VaxMachine> ALL = List.of(
            VAX_780,
            new VaxMachine("785", 1.2, 8, 1.2e-6),
            new VaxMachine("8200", 0.8, 8, 1.2e-6),
            new VaxMachine("8550", 4.8, 32, 0.5e-6),
            new VaxMachine("8600", 3.4, 16, 0.6e-6),
            new VaxMachine("8650", 4.8, 16, 0.4e-6));

    static List<String> names() {
        return ALL.stream().map(VaxMachine::name).toList();
    }

    static VaxMachine of(Values values) {
        VaxMachine stock = ALL.get(names().indexOf(values.text("cpu")));
        return new VaxMachine(
                stock.name,
                values.number("peak_mips", stock.peakMips),
                values.number("width_bytes", stock.widthBytes),
                values.number("access_us", stock.accessSeconds * 1e6) / 1e6);
    }

    VaxMachine withPeak(double mips) {
        return new VaxMachine(name, mips, widthBytes, accessSeconds);
    }

    double memoryBytesPerSecond() {
        return widthBytes / accessSeconds;
    }
}
