package io.kicker.models.internal.vax;

import io.kicker.models.Values;

/** The CPU time, in seconds, that the terminal driver spends on one QIO call. */
record TerminalDriver(
        String device,
        int dmaBytes,
        boolean echo,
        double interrupt,
        double qio,
        double format,
        double dmaSetup,
        double lat) {

    static TerminalDriver of(Values values, long seed) {
        double scale =
                1e-6 / InstructionStream.relativeSpeed(VaxMachine.of(values), values.number("stall_share"), seed);
        return new TerminalDriver(
                values.text("device"),
                values.integer("dma_bytes"),
                values.flag("echo"),
                values.number("interrupt_us") * scale,
                values.number("qio_us") * scale,
                values.flag("format") ? values.number("format_us") * scale : 0,
                values.number("dma_setup_us") * scale,
                values.number("lat_us") * scale);
    }

    double seconds(boolean output, int bytes) {
        int interrupts = characterInterrupts(output, bytes);
        double transfer = interrupts > 0 ? interrupts * interrupt : blockTransfer();
        return qio + bytes * format + transfer;
    }

    /** None for a transfer by DMA. Only LAT reads by DMA, and an echo is one more interrupt. */
    int characterInterrupts(boolean output, int bytes) {
        if (device.equals("lat") || (device.equals("dmf") && output && bytes >= dmaBytes)) {
            return 0;
        }
        return !output && echo ? 2 * bytes : bytes;
    }

    private double blockTransfer() {
        return device.equals("lat") ? dmaSetup + lat : dmaSetup;
    }

    /** The length of write from which DMA costs less than an interrupt for each character. */
    double breakEvenBytes() {
        return blockTransfer() / interrupt;
    }
}
