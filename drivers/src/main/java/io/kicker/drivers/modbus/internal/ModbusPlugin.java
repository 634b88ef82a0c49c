package io.kicker.drivers.modbus.internal;

import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DriverContext;

/** Lists the modbus module's commands. Every IOC loads this class, so the rest is left until one is used. */
public final class ModbusPlugin implements DevicePlugin {
    @Override
    public void load(DriverContext context) {
        context.addSetupCommand(
                "modbusInterposeConfig PORT LINK [TIMEOUT_MS WRITE_DELAY_MS]",
                "Sets a port up for Modbus: LINK is 0 for TCP, 1 for RTU, 2 for ASCII and 3 for UDP.",
                call -> commands(context).interpose(call));
        context.addSetupCommand(
                "drvModbusAsynConfigure NAME PORT UNIT FUNCTION START LENGTH [DATA_TYPE POLL_MS PLC_TYPE]",
                "Adds a Modbus port, for one function and one range of a PLC's memory.",
                call -> commands(context).configure(call));
    }

    /** In a simulation, a simulated PLC answers. */
    @Override
    public boolean runsInSimulation() {
        return true;
    }

    private static ModbusCommands commands(DriverContext context) {
        return context.shared(ModbusCommands.class, ModbusCommands::new);
    }
}
