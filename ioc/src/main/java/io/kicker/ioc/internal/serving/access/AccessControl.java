package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Source;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.device.RoutineCall;
import io.kicker.ioc.device.TrappedPut;
import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.internal.serving.access.acf.Acf;
import io.kicker.ioc.internal.serving.access.acf.AcfParser;
import io.kicker.ioc.shared.output.IocOutput;
import io.kicker.network.Network;
import io.kicker.text.Printable;
import java.io.PrintWriter;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An IOC's access security. It is on if a file has been named when the IOC starts, and can then be neither switched off
 * nor left without rules.
 *
 * <p>The IOC {@linkplain #guard guards} its sources, calls {@link #begin} before anything is processed or served, and
 * {@link #connect} once all its own PVs exist.
 */
public final class AccessControl implements AutoCloseable {
    private static final Path ACCOUNTS = Path.of("/etc");

    private final VerdictCache verdicts = new VerdictCache();
    private final Engine engine;
    private final Environment environment;
    private final PrintWriter err;
    private final AccessInputs inputs;
    private final TrapLog log;
    private @Nullable Path file;

    /** What takes the place of the file at the next load. */
    private @Nullable String filename;

    private @Nullable Macros macros;
    private HostGroups.@Nullable Lookup lookup;
    private boolean closed;
    private volatile boolean outdated;

    /**
     * @param channels all the PVs of the IOC, among which inputs are looked for first
     * @param output where warnings and trapped writes go
     */
    public AccessControl(Engine engine, Source channels, Environment environment, IocOutput output) {
        this.engine = engine;
        this.environment = environment;
        err = output.errors();
        inputs = new AccessInputs(channels, verdicts);
        log = new TrapLog(output, engine.clock());
    }

    public void onTrappedPut(Consumer<TrappedPut> listener) {
        log.puts.add(listener);
    }

    /** Puts records, of either kind, under the rules. */
    public Source guard(Source records) {
        return new GuardedSource(records, true, verdicts, log);
    }

    /** Puts a service's channels under the rules. */
    public Source guardService(Source service) {
        return new GuardedSource(service, false, verdicts, log);
    }

    /** Names the file that the next load reads, whatever the shell's directory is by then. One in a jar is taken as it is. */
    public synchronized void setFile(Path path) {
        file = path.getFileSystem().equals(FileSystems.getDefault()) ? environment.resolve(path.toString()) : path;
        filename = null;
    }

    /** As Base's {@code asSetFilename}: a relative name starts from the directory that the next load finds itself in. */
    public synchronized void setFilename(String name) {
        filename = name;
    }

    /** Null for none, in which case the file's text is not expanded at all. */
    public synchronized void setMacros(@Nullable Macros value) {
        macros = value;
    }

    public synchronized boolean hasFile() {
        return file != null || filename != null;
    }

    /**
     * Puts the file's rules in force, if one has been named.
     *
     * @throws LoadException if it is faulty
     */
    public synchronized void begin(Network network) {

        HostGroups.Lookup hosts = network.isLocal() ? HostGroups.Lookup.LOOPBACK : HostGroups.Lookup.SYSTEM;
        if (hasFile()) {
            load(hosts);
            engine.directory().records().stream()
                    .map(RecordView::type)
                    .distinct()
                    .forEach(type -> type.common().asg.afterPut(verdicts::regroup));
        }
        lookup = hosts;
    }

    /** Subscribes to the rules' inputs. Until then, no rule with a CALC applies. */
    public synchronized void connect(Network network) {
        inputs.start(network);
    }

    /** Reports the faults of the file, if one has been named. No name server is asked. */
    public synchronized void check(Faults faults) {
        if (!hasFile()) {
            return;
        }
        List<Fault> found = new ArrayList<>();
        Acf acf = read(Faults.carryingOn(found::add));
        boolean whole = true;
        for (Fault fault : found) {
            if (fault.level() == Fault.Level.ERROR) {
                faults.error(fault.location(), fault.cause());
                whole = false;
            } else {
                faults.warning(fault.location(), fault.cause());
            }
        }
        if (whole) {
            warnOfMissingGroups(acf, faults);
        }
    }

    /**
     * Reads the file again, as {@code asInit} does. Before the IOC has started, it only looks for faults.
     *
     * @throws IllegalStateException with the cause, if the rules stay as they were
     */
    public synchronized void reload() {
        if (closed) {
            throw new IllegalStateException("the IOC has stopped");
        } else if (lookup == null) {
            if (hasFile()) {
                read(Faults.stoppingAtFirst(repeatedAtTheStart -> {}));
            }
            return;
        }
        requireOn();
        try {
            load(lookup);
            outdated = false;
        } catch (LoadException e) {
            outdated = true;
            throw new IllegalStateException(e.getMessage() + "; the old access rules stay in force", e);
        }
    }

    private void load(HostGroups.Lookup hosts) {
        Faults faults = Faults.stoppingAtFirst(warning -> warn(warning.toString()));
        Acf acf = read(faults);
        warnOfMissingGroups(acf, faults);
        var inForce = new AccessRules(
                acf,
                UserGroups.resolve(acf.users(), ACCOUNTS, faults),
                HostGroups.resolve(acf.hosts(), hosts, environment.settings(), faults),
                inputs::to);
        verdicts.install(inForce);
        inputs.keepOnly(inForce.inputs.keySet());
    }

    private Acf read(Faults faults) {
        Path found = filename == null ? Objects.requireNonNull(file) : environment.resolve(filename);
        Acf acf = AcfParser.parse(found, macros, environment.settings(), faults);
        file = found;
        filename = null;
        return acf;
    }

    /** A misspelt ASG would leave its records to DEFAULT, unnoticed. */
    private void warnOfMissingGroups(Acf acf, Faults faults) {
        Set<String> known = new HashSet<>(acf.groups().keySet());
        known.add("");
        for (RecordView record : engine.directory().records()) {
            String group = GuardedField.groupOf(record);
            if (known.add(group)) {
                faults.warning(
                        Location.of(String.valueOf(file)),
                        "there is no ASG " + Printable.quote(group) + ", so DEFAULT applies to " + record
                                + " and any other record that names it");
            }
        }
    }

    private void warn(String message) {
        err.println(message);
        err.flush();
    }

    public boolean isOn() {
        return verdicts.hasRules();
    }

    private void requireOn() {
        if (!isOn()) {
            throw new IllegalStateException(
                    "access security is off; it needs -a, or asSetFilename before iocInit, and starts with the IOC");
        }
    }

    /** What the shell shows of the rules in force. */
    public AccessReports reports() {
        requireOn();
        return new AccessReports(verdicts, engine.directory());
    }

    /** Base's routines for a {@code sub} record that reloads the rules when 1 is written to it. */
    public Map<String, Routine> routines() {
        return Map.of("asSubInit", call -> 0, "asSubProcess", this::reloadIfAsked);
    }

    private int reloadIfAsked(RoutineCall call) {
        if (call.getDouble("VAL") != 1) {
            return 0;
        }
        call.set("VAL", 0);
        try {
            reload();
            return 0;
        } catch (IllegalStateException | LoadException e) {
            warn(call.recordName() + ": " + e.getMessage());
            return -1;
        }
    }

    /** What an operator ought to know, for the IOC's health. It does not block. */
    public Optional<String> problem() {
        return outdated ? Optional.of("the last reload failed, so older rules are in force") : log.problem();
    }

    @Override
    public synchronized void close() {
        closed = true;
        inputs.close();
    }
}
