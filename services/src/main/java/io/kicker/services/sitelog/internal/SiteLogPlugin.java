package io.kicker.services.sitelog.internal;

import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;

/** Offers the commands for log servers. Their code is loaded when one is used, and never in a simulation. */
public final class SiteLogPlugin implements DevicePlugin {
    private static final String COMMANDS = """
            iocLogInit: Sends the log to EPICS_IOC_LOG_INET, at EPICS_IOC_LOG_PORT.
            iocLogPrefix TEXT: Starts each line to a log server with a text.
            iocLogShow: Shows the state of the log server.
            setIocLogDisable 0|1: With 1, the log is not sent to the server.
            caPutLogInit [ADDRESSES] [MODE] [SECONDS]: Sends trapped puts to servers: with 0 changes, with 1 all, with 2 bursts in full.
            caPutLogReconf MODE [SECONDS]: Changes which puts are sent. With -1, none is.
            caPutLogSetBurstTimeout SECONDS: Says how long a pause ends a burst of puts.
            caPutLogSetTimeFmt FORMAT: Sets the strftime format of a put's time.
            caPutLogShow: Shows the state of the log of puts.
            caPutJsonLogInit [ADDRESSES] [MODE] [SECONDS]: As caPutLogInit, in JSON.
            caPutJsonLogReconf MODE [SECONDS]: As caPutLogReconf, for the log in JSON.
            caPutJsonLogSetBurstTimeout SECONDS: As caPutLogSetBurstTimeout, for the log in JSON.
            caPutJsonLogAddMetadata NAME [VALUE]: Adds a member to each put in JSON, or removes it.
            caPutJsonLogShow: Shows the state of the log of puts in JSON.""";

    @Override
    public void load(DriverContext context) {
        ShellCall.Action action =
                call -> context.shared(LogCommands.class, LogCommands::new).run(call);
        for (String line : COMMANDS.split("\n", -1)) {
            int colon = line.indexOf(": ");
            context.addCommand(line.substring(0, colon), line.substring(colon + 2), action);
        }
    }
}
