package io.kicker.drivers.stream.internal.device;

import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.device.ShellCall;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Offers DTYP {@code stream}. Every IOC loads this class, and {@link StreamSupport} only when something uses it. */
public final class StreamPlugin implements DevicePlugin, DeviceSupport {
    private static final List<String> RECORD_TYPES = List.of("""
            ai ao bi bo mbbi mbbo mbbiDirect mbboDirect longin longout int64in int64out \
            stringin stringout lsi lso waveform aai aao calcout scalcout""".split(" ", -1));

    final AtomicInteger debug = new AtomicInteger();
    final AtomicInteger errors = new AtomicInteger(1);
    final AtomicInteger errorDeadTime = new AtomicInteger();
    final AtomicInteger timeStamped = new AtomicInteger(1);
    private @Nullable DriverContext context;

    @Override
    public void load(DriverContext given) {
        context = given;
        ShellCall.Action action = call -> support().run(call);
        given.addCommand("streamReload [GLOB]", "Reads the protocol files of all records again, or of some.", action);
        given.addCommand("streamReinit PORT [ADDR]", "Runs @init again for the records of a port.", action);
        given.addCommand("streamReportRecord [GLOB]", "Shows records' protocols and last failures.", action);
        given.addCommand("streamSetLogfile [FILE]", "Sends streamDebug's lines to a file, or to the console.", action);
        given.addVariable("streamDebug", debug);
        given.addVariable("streamError", errors);
        given.addVariable("streamErrorDeadTime", errorDeadTime);
        given.addVariable("streamMsgTimeStamped", timeStamped);
        given.addVariable("streamDebugColored", new AtomicInteger());
    }

    private StreamSupport support() {
        return Objects.requireNonNull(context).shared(StreamSupport.class, given -> new StreamSupport(given, this));
    }

    @Override
    public Map<String, DeviceSupport> devices() {
        return Map.of("stream", this);
    }

    @Override
    public Map<String, Routine> routines() {
        Routine reload = call -> support().reload("", line -> {}) ? 0 : -1;
        return Map.of("streamReload", reload, "streamReloadSub", reload);
    }

    @Override
    public Device connect(DeviceLink link) throws IOException {
        return support().connect(link);
    }

    @Override
    public void check(DeviceLink link) throws IOException {
        support().check(link);
    }

    /** In a simulation, its ports lead to instruments that are made from the protocols. */
    @Override
    public boolean runsInSimulation() {
        return true;
    }

    @Override
    public boolean needsStandIn(DeviceLink link) {
        return support().lacksFile(link);
    }

    @Override
    public boolean supports(String recordType) {
        return RECORD_TYPES.contains(recordType);
    }
}
