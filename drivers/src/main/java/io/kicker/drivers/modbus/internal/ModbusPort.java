package io.kicker.drivers.modbus.internal;

import io.kicker.drivers.asyn.internal.support.Binding;
import io.kicker.drivers.asyn.internal.support.Parameter;
import io.kicker.drivers.asyn.internal.support.ValuePort;
import io.kicker.drivers.modbus.internal.frame.FunctionCode;
import io.kicker.drivers.modbus.internal.frame.ModbusRequest;
import io.kicker.drivers.modbus.internal.frame.SimulatedPlc;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.UpperPort;
import io.kicker.ioc.device.DeviceException;
import io.kicker.network.Wire;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One function, and one range of a PLC's memory or all of it. Any thread may use it. */
final class ModbusPort implements ValuePort, UpperPort {
    /** The start of a port whose records give the PLC's own addresses. */
    static final int ABSOLUTE = -1;

    static final int ADDRESSES = 1 << 16;

    final Config config;
    final Statistics statistics = new Statistics();
    final ModbusClient client;
    final Block block;
    final @Nullable SimulatedPlc simulated;

    /**
     * The arguments of {@code drvModbusAsynConfigure}.
     *
     * @param pollMillis for a port that writes, anything but 0 has its outputs start from the PLC's values
     */
    record Config(
            String name,
            int unit,
            FunctionCode function,
            int start,
            int length,
            DataType type,
            int pollMillis,
            boolean isWago) {
        boolean isAbsolute() {
            return start == ABSOLUTE;
        }

        boolean polls() {
            return !isAbsolute() && !function.writes();
        }

        /** The read of some words, as a record or this port addresses them. */
        ModbusRequest read(int address, int count) {
            int offset = isWago && function.writes() ? SimulatedPlc.WAGO_READ_BACK : 0;
            return ModbusRequest.read(function.reader(), address + offset, count);
        }
    }

    ModbusPort(Config config, ModbusLine line) {
        this.config = config;
        client = new ModbusClient(config.name(), line, config.unit(), statistics);
        block = new Block(client, config);
        simulated = line.simulated;
    }

    void start() {
        if (simulated != null && config.isWago()) {
            simulated.actAsWago();
        }
        if (config.polls()) {
            block.start();
        } else if (!config.isAbsolute() && config.pollMillis() != 0) {
            var unused = block.once();
        }
    }

    @Override
    public Parameter open(Binding binding) throws DeviceException {
        Parameter control = ControlParameter.find(this, binding);
        return control == null ? new DataParameter(this, binding) : control;
    }

    @Override
    public Port lower() {
        return client.port();
    }

    @Override
    public String name() {
        return config.name();
    }

    @Override
    public String address() {
        String range =
                config.isAbsolute() ? "" : " from " + config.start() + " to " + (config.start() + config.length() - 1);
        return lower().name() + " unit " + config.unit() + " function "
                + config.function().number() + range;
    }

    @Override
    public State state() {
        return lower().state();
    }

    @Override
    public String problem() {
        return lower().problem();
    }

    @Override
    public long count(Counter counter) {
        return statistics.count(counter);
    }

    @Override
    public int waiting() {
        return client.waiting();
    }

    @Override
    public List<Exchange> exchanges() {
        return lower().exchanges().stream()
                .filter(exchange -> exchange.user().equals(name()))
                .toList();
    }

    @Override
    public void setWire(@Nullable Wire wire) {
        lower().setWire(wire);
    }
}
