package io.kicker.drivers.modbus.internal;

import io.kicker.channel.ChannelException;
import io.kicker.drivers.modbus.internal.frame.FunctionCode;
import io.kicker.drivers.modbus.internal.frame.LinkType;
import io.kicker.drivers.modbus.internal.frame.SimulatedPlc;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.Ports;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Carries out the commands of {@link ModbusPlugin}. As in the modbus module, a script goes on past one that is refused. */
final class ModbusCommands {
    private static final int USUAL_TIMEOUT_MILLIS = 2000;

    private final DriverContext context;
    private final Map<String, ModbusLine> lines = new ConcurrentHashMap<>();
    private final Map<String, SimulatedPlc> simulated = new ConcurrentHashMap<>();

    ModbusCommands(DriverContext context) {
        this.context = context;
    }

    void interpose(ShellCall call) {
        Port port = port(call.required(0));
        LinkType type = numbered(call, 1, "the link type", LinkType.values());
        long timeout = TimeUnit.MILLISECONDS.toNanos(call.integer(2) > 0 ? call.integer(2) : USUAL_TIMEOUT_MILLIS);
        SimulatedPlc plc = context.isSimulation() ? plcAt(port) : null;
        var line = new ModbusLine(port, type, timeout, TimeUnit.MILLISECONDS.toNanos(call.integer(3)), plc);
        if (lines.putIfAbsent(port.name(), line) != null) {
            throw new ChannelException(port.name() + " is already set up for Modbus");
        }
        if (plc != null) {
            port.simulation().orElseThrow().add(request -> plc.reply(type, request));
        }
    }

    void configure(ShellCall call) {
        ModbusLine line = lines.get(port(call.required(1)).name());
        if (line == null) {
            throw new ChannelException(call.text(1) + " needs modbusInterposeConfig first");
        }
        // Scripts write -1 for 255.
        int unit = within(call, 2, "the unit", -1, 255) & 0xff;
        FunctionCode function = FunctionCode.of(call.integer(3))
                .orElseThrow(() -> new ChannelException("the function " + call.text(3) + " is not one of "
                        + Stream.of(FunctionCode.values())
                                .map(FunctionCode::number)
                                .toList()));
        int start = within(call, 4, "the start", ModbusPort.ABSOLUTE, ModbusPort.ADDRESSES - 1);
        int length = within(call, 5, "the length", 1, Math.min(function.longest(), ModbusPort.ADDRESSES - start));
        var port = new ModbusPort(
                new ModbusPort.Config(
                        call.required(0),
                        unit,
                        function,
                        start,
                        length,
                        dataType(call),
                        call.integer(7),
                        call.text(8).contains("Wago")),
                line);
        context.addPort(port);
        port.start();
    }

    /** Scripts open several connections to one PLC. */
    private SimulatedPlc plcAt(Port port) {
        return simulated.computeIfAbsent(port.address(), address -> new SimulatedPlc());
    }

    private Port port(String name) {
        Ports.of(context).assume(name);
        return Ports.of(context).find(name).orElseThrow(() -> new ChannelException("there is no port " + name));
    }

    private static DataType dataType(ShellCall call) {
        String text = call.text(6).strip();
        if (text.isEmpty() || Character.isDigit(text.charAt(0))) {
            return numbered(call, 6, "the data type", DataType.values());
        }
        return DataType.named(text).orElseThrow(() -> new ChannelException("Modbus has no data type " + text));
    }

    private static <T> T numbered(ShellCall call, int index, String what, T[] choices) {
        return choices[within(call, index, what, 0, choices.length - 1)];
    }

    private static int within(ShellCall call, int index, String what, int least, int most) {
        int value = call.integer(index);
        if (value < least || value > most) {
            throw new ChannelException(what + " is " + value + ", but must be from " + least + " to " + most);
        }
        return value;
    }
}
