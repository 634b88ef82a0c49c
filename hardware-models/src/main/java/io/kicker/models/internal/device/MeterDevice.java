package io.kicker.models.internal.device;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;

/** Reads one of a link's meters, and interrupts its record at each new reading. */
final class MeterDevice implements Device {
    private final SimulatedController controller;
    private final String meter;

    MeterDevice(SimulatedController controller, String meter, Runnable interrupt) {
        this.controller = controller;
        this.meter = meter;
        read(new Sample()); // refuses an unknown meter now
        controller.meters.addListener(interrupt);
    }

    @Override
    public void read(Sample into) {
        into.setDouble(controller.meters.latest().get(meter).value());
    }

    @Override
    public boolean neverBlocks() {
        return true;
    }

    @Override
    public void close() {
        controller.close();
    }
}
