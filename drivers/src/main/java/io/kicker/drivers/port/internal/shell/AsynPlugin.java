package io.kicker.drivers.port.internal.shell;

import io.kicker.drivers.port.internal.record.AsynRecordType;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;

/**
 * Lists asyn's commands and its record. Every IOC loads this class, so it holds only their text: {@link PortCommands} and the rest are
 * loaded when one is first used.
 */
public final class AsynPlugin implements DevicePlugin {
    /** The commands that only configure, which a check runs too. Each line is a usage and a summary. */
    private static final String SETUP = """
            drvAsynIPPortConfigure PORT HOST:PORT [PRIORITY NO_AUTO_CONNECT NO_EOS]: Adds a port on TCP or, with " UDP" after the address, on UDP.
            drvAsynSerialPortConfigure PORT DEVICE [PRIORITY NO_AUTO_CONNECT NO_EOS]: Adds a port on a serial line.
            asynSetOption PORT ADDR KEY VALUE: Sets an option of a port, such as baud.
            asynOctetSetInputEos PORT ADDR TEXT: Sets the terminator of a port's input.
            asynOctetSetOutputEos PORT ADDR TEXT: Sets the terminator of a port's output.
            asynInterposeEosConfig PORT: Lets a port that was added with NO_EOS take terminators.
            asynInterposeDelay PORT ADDR SECONDS: Has a port pause after each byte that it sends.
            asynInterposeEcho PORT ADDR: Has a port wait for the echo of each byte that it sends.
            asynSetTraceMask PORT ADDR MASK: Says what is traced: error, device, filter, driver, flow, warning.
            asynSetTraceIOMask PORT ADDR MASK: Says how traces show bytes: nodata, ascii, escape, hex.
            asynSetTraceInfoMask PORT ADDR MASK: Says what a trace line starts with: time, thread.
            asynSetTraceIOTruncateSize PORT ADDR BYTES: Says how many bytes a trace line shows.""";

    private static final String OTHERS = """
            portFault PORT none|dead|silent|slow|garbled [SECONDS]: Gives a simulated port a fault.
            asynReport [LEVEL] [PORT]: Shows ports: from level 1 their counters and settings, and from 2 their last exchanges.
            dbior [DRIVER] [LEVEL]: Shows all ports, as asynReport does.
            asynShowOption PORT ADDR [KEY]: Shows an option of a port, or all of them.
            asynOctetGetInputEos PORT ADDR: Shows the terminator of a port's input.
            asynOctetGetOutputEos PORT ADDR: Shows the terminator of a port's output.
            asynSetTraceFile PORT ADDR [FILE]: Sends a port's trace to a file, or back to the console.
            asynEnable PORT ADDR 0|1: Disables or enables a port.
            asynAutoConnect PORT ADDR 0|1: Says whether a port connects by itself.
            asynWaitConnect PORT SECONDS: Waits until a port is connected.
            asynOctetConnect ENTRY PORT [ADDR SECONDS BYTES]: Names a port for the other asynOctet commands.
            asynOctetDisconnect ENTRY: Forgets such a name.
            asynOctetWrite ENTRY TEXT: Sends text, which may hold C's escapes.
            asynOctetRead ENTRY [BYTES]: Reads and shows a reply.
            asynOctetWriteRead ENTRY TEXT [BYTES]: Sends text, and shows the reply.
            asynOctetFlush ENTRY: Discards unread input.
            asynInterposeFlushConfig: Is accepted, but not needed.
            asynSetAutoConnectTimeout: Is accepted, but not needed.
            asynSetMinTimerPeriod: Is accepted, but not needed.
            asynSetQueueLockPortTimeout: Is accepted, but not needed.""";

    @Override
    public void load(DriverContext context) {
        ShellCall.Action action =
                call -> context.shared(PortCommands.class, PortCommands::new).run(call);
        for (String line : SETUP.split("\n", -1)) {
            context.addSetupCommand(usage(line), summary(line), action);
        }
        for (String line : OTHERS.split("\n", -1)) {
            context.addCommand(usage(line), summary(line), action);
        }
        context.addRecordType("asyn", () -> AsynRecordType.of(context));
    }

    /** A simulation's ports open nothing. */
    @Override
    public boolean runsInSimulation() {
        return true;
    }

    private static String usage(String line) {
        return line.substring(0, line.indexOf(": "));
    }

    private static String summary(String line) {
        return line.substring(line.indexOf(": ") + 2);
    }
}
