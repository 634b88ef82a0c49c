package io.kicker.drivers.port.internal.shell;

import io.kicker.channel.ChannelException;
import io.kicker.drivers.port.internal.Escapes;
import io.kicker.drivers.port.internal.FarEnd;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.PortListener;
import io.kicker.drivers.port.internal.Ports;
import io.kicker.drivers.port.internal.TraceSettings;
import io.kicker.drivers.port.internal.line.IpFarEnd;
import io.kicker.drivers.port.internal.line.SerialFarEnd;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;
import io.kicker.ioc.port.PortView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Carries out the commands that {@link AsynPlugin} lists. A port has one address, so ADDR is ignored. As in asyn, a script
 * goes on past a port that is missing or does not answer.
 */
final class PortCommands {
    // The names of the bits of each mask, from the lowest.
    private static final List<String> KINDS = List.of("error", "device", "filter", "driver", "flow", "warning");
    private static final List<String> FORMATS = List.of("ascii", "escape", "hex");
    private static final List<String> PREFIXES = List.of("time", "port", "source", "thread");

    private final DriverContext context;
    private final OctetCommands octets = new OctetCommands();

    PortCommands(DriverContext context) {
        this.context = context;
    }

    void run(ShellCall call) throws IOException, InterruptedException {
        switch (call.name()) {
            case "drvAsynIPPortConfigure" -> add(call, new IpFarEnd(call.required(1)));
            case "drvAsynSerialPortConfigure" -> add(call, new SerialFarEnd(devicePath(call.required(1))));
            case "asynSetOption" -> set(call, port -> port.setOption(call.required(2), call.required(3)));
            case "asynShowOption" -> showOption(call);
            case "asynOctetSetInputEos" -> set(call, port -> port.setInputEos(Escapes.parse(call.text(2))));
            case "asynOctetSetOutputEos" -> set(call, port -> port.setOutputEos(Escapes.parse(call.text(2))));
            case "asynInterposeEosConfig" ->
                Ports.of(context).find(call.text(0)).ifPresent(port -> port.setProcessesEos(true));
            case "asynInterposeDelay" -> set(call, port -> port.setOption("delay", call.required(2)));
            case "asynInterposeEcho" -> set(call, port -> port.setOption("echo", "Y"));
            case "asynOctetGetInputEos" ->
                call.print(PortReport.quote(port(call).inputEos()));
            case "asynOctetGetOutputEos" ->
                call.print(PortReport.quote(port(call).outputEos()));
            case "asynSetTraceMask" -> trace(call, settings -> settings.withMask(mask(call.text(2), KINDS)));
            case "asynSetTraceIOMask" -> trace(call, settings -> settings.withIoMask(mask(call.text(2), FORMATS)));
            case "asynSetTraceInfoMask" -> trace(call, settings -> settings.withInfoMask(mask(call.text(2), PREFIXES)));
            case "asynSetTraceIOTruncateSize" -> trace(call, settings -> settings.withTruncateSize(call.integer(2)));
            case "asynSetTraceFile" -> traceToFile(call);
            case "portFault" -> setFault(call);
            case "asynEnable" -> port(call).setEnabled(call.integer(2) != 0);
            case "asynAutoConnect" -> port(call).setAutoConnect(call.integer(2) != 0);
            case "asynWaitConnect" -> awaitConnection(lineOf(call), call.real(1));
            case "asynReport" -> report(call, call.text(1), call.integer(0));
            case "dbior" -> report(call, "", call.integer(1));
            case "asynOctetConnect" -> octets.connect(call, port(call.required(1)));
            case "asynOctetDisconnect", "asynOctetWrite", "asynOctetRead", "asynOctetWriteRead", "asynOctetFlush" ->
                octets.run(call);
            default -> {}
        }
    }

    /** The priority is that of asyn's thread for the port, which has none here. */
    private void add(ShellCall call, FarEnd farEnd) {
        Ports.of(context).add(call.required(0), farEnd, call.integer(3) == 0).setProcessesEos(call.integer(4) == 0);
    }

    private String devicePath(String name) {
        return name.contains("/")
                ? context.directory().resolve(name).toAbsolutePath().toString()
                : name;
    }

    private Port port(ShellCall call) {
        return port(call.required(0));
    }

    private Port port(String name) {
        return Ports.of(context).find(name).orElseThrow(() -> new ChannelException("there is no port " + name));
    }

    /** The port that carries the bytes of the one that is named. */
    private Port lineOf(ShellCall call) {
        return Ports.of(context).findLine(call.text(0)).orElseGet(() -> port(call));
    }

    /** Scripts often keep a serial line's options when the instrument has moved to a terminal server. */
    private void set(ShellCall call, Consumer<Port> setting) {
        Ports.of(context).assume(call.required(0));
        Port port = port(call);
        try {
            setting.accept(port);
        } catch (UnsupportedOperationException e) {
            context.printError("warning: " + port.name() + ": " + e.getMessage());
        }
    }

    private void setFault(ShellCall call) {
        Ports.of(context)
                .faults(port(call).name())
                .orElseThrow(() -> new ChannelException("only a port of --simulate can be given a fault"))
                .set(call.required(1), call.text(2));
    }

    private void showOption(ShellCall call) {
        Map<String, String> options = port(call).options();
        String key = call.text(2);
        if (key.isEmpty()) {
            options.forEach((name, value) -> call.print(name + "=" + value));
        } else if (options.containsKey(key)) {
            call.print(key + "=" + options.get(key));
        } else {
            throw new ChannelException("there is no option " + key + "; there are " + options.keySet());
        }
    }

    private void trace(ShellCall call, UnaryOperator<TraceSettings> change) {
        if (call.text(0).isEmpty()) {
            Ports.of(context).changeDefaultTrace(change);
        } else if (context.isSimulation()
                && Ports.of(context).findLine(call.text(0)).isEmpty()) {
            // It may be a camera's or a motor controller's, which is no fault of the script.
            call.print(call.text(0) + " has no bytes to trace in this simulation");
        } else {
            lineOf(call).trace().change(change);
        }
    }

    private void traceToFile(ShellCall call) throws IOException {
        // A simulation leaves the real IOC's files alone.
        boolean toConsole =
                context.isSimulation() || List.of("", "stdout", "stderr").contains(call.text(2));
        Path file = toConsole ? null : context.directory().resolve(call.text(2));
        trace(call, settings -> settings.withFile(file));
        if (file != null) {
            Files.write(file, new byte[0]);
        }
    }

    /** Numbers or names, joined by + or |, with or without asyn's prefixes. */
    private static int mask(String text, List<String> names) {
        int mask = 0;
        for (String part : text.toLowerCase(Locale.ROOT).split("[+|]", -1)) {
            String word = part.strip().replaceFirst("^(asyn_)?(trace(io|info)?_)?", "");
            if (names.contains(word)) {
                mask |= 1 << names.indexOf(word);
            } else if (word.matches("-?(0x\\p{XDigit}{1,8}|0[0-7]{0,10}|[1-9]\\d{0,9})")) {
                mask |= Long.decode(word).intValue();
            } else if (!word.isEmpty() && !word.equals("nodata")) {
                throw new IllegalArgumentException('"' + part.strip() + "\" is neither a number nor one of " + names);
            }
        }
        return mask;
    }

    private static void awaitConnection(Port port, double seconds) throws InterruptedException {
        var connected = new CountDownLatch(1);
        var listener = new PortListener() {
            @Override
            public void connectionChanged(boolean isConnected) {
                if (isConnected) {
                    connected.countDown();
                }
            }
        };
        port.addListener(listener);
        try {
            if (!port.isConnected() && !connected.await((long) (seconds * 1e3), TimeUnit.MILLISECONDS)) {
                throw new ChannelException(port.name() + ": " + port.problem());
            }
        } finally {
            port.removeListener(listener);
        }
    }

    private void report(ShellCall call, String name, int level) {
        List<PortView> ports = context.ports().stream()
                .filter(port -> name.isEmpty() || port.name().equals(name))
                .toList();
        if (ports.isEmpty() && !name.isEmpty()) {
            throw new ChannelException("there is no port " + name);
        }
        ports.forEach(port -> PortReport.print(port, level, call::print));
    }
}
