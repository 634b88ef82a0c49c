package io.kicker.ioc.internal.record.simulation;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.Transferred;
import io.kicker.ioc.internal.record.driver.AsynAddress;
import io.kicker.pvdata.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Stands in for all missing device support: each address is a register, which outputs write and inputs read. */
final class SimulatedDevices implements DeviceSupport {
    private final Map<String, Register> registers = new ConcurrentHashMap<>();

    @Override
    public Device connect(DeviceLink link) {
        String address = normalise(link.address());
        Register register =
                address.isEmpty() ? new Register() : registers.computeIfAbsent(address, key -> new Register());
        if (!link.isOutput()) {
            register.addReader(link);
        }
        return new Connection(register, link);
    }

    /** Spacing is no part of an address, nor is asyn's time-out; and asyn's address is 0 if it is left out. */
    private static String normalise(String written) {
        String address = written.strip().replaceAll("\\s+", " ");
        AsynAddress asyn = AsynAddress.parse(address);
        return asyn == null ? address : asyn.toString();
    }

    private static final class Register {
        private final List<DeviceLink> readers = new ArrayList<>();

        /** Each write puts a new sample here, which nobody changes. */
        private volatile @Nullable Sample content;

        synchronized void addReader(DeviceLink reader) {
            readers.add(reader);
        }

        /** Only a change interrupts, so a read-back that is linked to its own output comes to rest. */
        synchronized void write(Sample value) {
            Sample before = content;
            content = new Sample().copyFrom(value);
            if (before == null || !Objects.equals(before.value(), value.value())) {
                readers.forEach(DeviceLink::interrupt);
            }
        }
    }

    private static final class Connection implements Device {
        private final Register register;
        private final DeviceLink link;
        private @Nullable Sample lastRead;
        private boolean rawWasPut;

        Connection(Register register, DeviceLink link) {
            this.register = register;
            this.link = link;
        }

        /** Gives the record a first value, as a driver that polls its hardware would. */
        @Override
        public void interruptsWanted(boolean wanted) {
            if (wanted && !link.isOutput()) {
                link.interrupt();
            }
        }

        @Override
        public void afterPut(String field) {
            if (field.equals("RVAL")) {
                rawWasPut = true;
                link.interrupt();
            }
        }

        @Override
        public CompletionStage<?> startRead(Sample into) {
            read(into);
            if (!rawWasPut) {
                return DONE;
            }
            rawWasPut = false;
            into.setInteger(ScalarType.LONG, link.field("RVAL").orElseThrow().getLong());
            return CompletableFuture.completedFuture(Transferred.RVAL);
        }

        /** Until the next write an input keeps its value, so that a client can play the hardware's part. */
        @Override
        @SuppressWarnings("ReferenceEquality") // a sample stands for one write
        public void read(Sample into) {
            Sample content = register.content;
            if (content != null && content != lastRead) {
                lastRead = content;
                long now = into.epochNanos();
                into.copyFrom(content).setTime(now, 0);
            }
        }

        @Override
        public void write(Sample value) {
            register.write(value);
        }

        @Override
        public boolean neverBlocks() {
            return true;
        }
    }
}
