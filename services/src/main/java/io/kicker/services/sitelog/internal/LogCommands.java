package io.kicker.services.sitelog.internal;

import io.kicker.channel.ChannelException;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;

/** Carries out the commands for one IOC's log servers. As in Base, a log that cannot be set up stops no script. */
final class LogCommands {
    private static final int IOC_LOG_PORT = 7004;
    private static final int PUT_LOG_PORT = 7011;

    private final DriverContext context;
    private final PutFormats formats = new PutFormats();
    private final LogServers errors;
    private final PutLog text;
    private final PutLog json;
    private volatile String prefix = "";
    private volatile boolean disabled;

    LogCommands(DriverContext context) {
        this.context = context;
        errors = servers();
        text = new PutLog(context, servers(), formats::text, false);
        json = new PutLog(context, servers(), formats::json, true);
    }

    private LogServers servers() {
        return new LogServers(context, () -> prefix);
    }

    synchronized void run(ShellCall call) {
        PutLog puts = call.name().contains("Json") ? json : text;
        switch (call.name().replace("Json", "")) {
            case "iocLogInit" -> startIocLog();
            case "iocLogPrefix" -> prefix = call.text(0);
            case "iocLogShow" -> errors.describe().forEach(call::print);
            case "setIocLogDisable" -> disabled = call.integer(0) != 0;
            case "caPutLogInit" -> startPutLog(call, puts);
            case "caPutLogReconf" -> puts.configure(call.integer(0), call.real(1));
            case "caPutLogSetBurstTimeout" -> puts.setBurstTimeout(call.real(0));
            case "caPutLogSetTimeFmt" -> formats.setTimeFormat(call.required(0));
            case "caPutLogAddMetadata" ->
                formats.setMember(call.required(0), call.arguments().size() > 1 ? call.text(1) : null);
            default -> puts.describe().forEach(call::print);
        }
    }

    private void startIocLog() {
        if (disabled || !errors.isEmpty()) {
            return;
        }
        String port = variable("EPICS_IOC_LOG_PORT");
        errors.add(required("EPICS_IOC_LOG_INET") + (port.isEmpty() ? "" : ":" + port), IOC_LOG_PORT);
        context.onErrorLine(line -> {
            if (!disabled) {
                errors.send(line);
            }
        });
    }

    private void startPutLog(ShellCall call, PutLog log) {
        log.configure(call.integer(1), call.real(2));
        if (call.integer(1) == PutLog.NONE) {
            return;
        }
        boolean inJson = call.name().contains("Json");
        String addresses = call.text(0).isBlank()
                ? required(inJson ? "EPICS_CA_JSON_PUT_LOG_ADDR" : "EPICS_CA_PUT_LOG_ADDR")
                : call.text(0);
        log.start(variable(inJson ? "EPICS_AS_PUT_JSON_LOG_PV" : "EPICS_AS_PUT_LOG_PV"));
        for (String address : addresses.strip().split("\\s+", -1)) {
            log.addServer(address, PUT_LOG_PORT);
        }
    }

    private String variable(String name) {
        return context.environment().getOrDefault(name, "").strip();
    }

    private String required(String name) {
        if (variable(name).isEmpty()) {
            throw new ChannelException("no log server is named: set " + name);
        }
        return variable(name);
    }
}
