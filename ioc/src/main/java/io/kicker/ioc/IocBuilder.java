package io.kicker.ioc;

import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.Missing;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.internal.loading.check.FaultList;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.shared.output.IocOutput;
import io.kicker.ioc.shared.output.Topic;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Limit;
import io.kicker.network.Network;
import io.kicker.network.Wire;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says what an {@link Ioc} is to serve, and where. Nothing is read or opened before {@link #start}. */
public final class IocBuilder {
    static final String STATUS_SERVICE = "status-pvs";
    private static final double FASTEST = 1000;

    final List<Consumer<Ioc>> loads = new ArrayList<>();
    final List<Consumer<Ioc>> overlays = new ArrayList<>();
    final Map<String, Map<String, List<String>>> services = new LinkedHashMap<>();
    final Map<String, DeviceSupport> devices = new LinkedHashMap<>();
    final Map<String, Routine> routines = new LinkedHashMap<>();
    final List<Service> givenServices = new ArrayList<>();
    final List<DevicePlugin> givenPlugins = new ArrayList<>();
    final List<Path> pluginDirectories = new ArrayList<>();
    final List<String> without = new ArrayList<>();
    private Network network = Network.site();
    private @Nullable Map<String, String> environment;
    Path directory = Path.of("");
    private Supplier<IocOutput> output = this::standardStreams;
    boolean simulating;
    double speed = 1;
    boolean lowLatency;
    private boolean networkChosen;

    @Nullable
    Clock clock;

    @Nullable
    Wire wire;

    @Nullable
    Path autosave;

    @Nullable
    HttpOptions http;

    @Nullable
    Runnable exit;

    IocBuilder() {}

    /**
     * Loads a database; or substitutions or structured records, if the file's name ends in {@code .substitutions} or
     * {@code .json}. A name without a directory is looked for along EPICS_DB_INCLUDE_PATH.
     */
    public IocBuilder load(Path file) {
        return load(file, Map.of());
    }

    public IocBuilder load(Path file, Map<String, String> macros) {
        return load(file, Macros.of(macros));
    }

    /** Loads a file with macros as softIoc's {@code -m} takes them: {@code P=Q1:,LIMIT=5}. */
    public IocBuilder load(Path file, String macros) {
        return load(file, Macros.parse(macros));
    }

    private IocBuilder load(Path file, Macros macros) {
        loads.add(ioc -> ioc.loader.load(file, macros));
        return this;
    }

    /** Loads a database that is given as text. */
    public IocBuilder loadText(String database) {
        return loadText(database, Map.of());
    }

    public IocBuilder loadText(String database, Map<String, String> macros) {
        Macros given = Macros.of(macros);
        loads.add(ioc -> ioc.loader.loadText(database, given));
        return this;
    }

    /** Takes scan rates and breakpoint tables from a database definition, if the file exists. */
    public IocBuilder loadDefinitions(Path file) {
        loads.add(ioc -> ioc.loader.loadDefinitions(file.toString(), "", Macros.NONE));
        return this;
    }

    /**
     * Puts the IOC under the rules of an access configuration file, as softIoc's {@code -a} does. Trapped writes go where
     * the {@linkplain #console errors} do.
     */
    public IocBuilder accessRules(Path file) {
        return accessRules(file, "");
    }

    /** Takes access rules with macros as softIoc's {@code -m} takes them: {@code OPERATOR=ann,DESK=10.0.0.7}. */
    public IocBuilder accessRules(Path file, String macros) {
        loads.add(ioc -> {
            if (ioc.isStarted()) {
                throw new IllegalStateException("access rules must come before a script that says iocInit");
            } else if (ioc.faults.carriesOn()) {
                // Only the last file would be in force, but a check is of them all.
                ioc.access.check(ioc.faults);
            }
            ioc.access.setFile(file);
            ioc.access.setMacros(macros.isBlank() ? null : Macros.parse(macros));
        });
        return this;
    }

    /** Runs a start-up script, in its turn among the files. If it says {@code iocInit}, no file may come after it. */
    public IocBuilder script(Path file) {
        return script(file, "");
    }

    /** Runs a script with macros as {@code iocshLoad} takes them: {@code P=Q1:,LIMIT=5}. */
    public IocBuilder script(Path file, String macros) {
        loads.add(ioc -> ioc.shell().runScript(inDirectory(file), macros));
        return this;
    }

    private Path inDirectory(Path file) {
        return file.getFileSystem().equals(directory.getFileSystem()) ? directory.resolve(file) : file;
    }

    /**
     * The variables that scripts, file names and {@code getenv} see at first; by default those of the process. The limits
     * among them are the IOC's, and so are the other {@code EPICS_*} variables unless it is given a {@link #network}.
     */
    public IocBuilder environment(Map<String, String> variables) {
        environment = Map.copyOf(variables);
        return this;
    }

    /**
     * The directory that names of files start from, until a script's {@code cd}; by default the process's. The names
     * in files and scripts are taken to be of its file system.
     */
    public IocBuilder directory(Path value) {
        directory = value;
        return this;
    }

    /**
     * Where the shell, TPRO and {@code stdio} records print. The writers may block, since only threads of their own
     * write to them. By default the shell's results and TPRO's are dropped, and the rest goes to the standard streams.
     */
    public IocBuilder console(PrintWriter results, PrintWriter errors) {
        output = () -> IocOutput.toConsole(results, errors);
        return this;
    }

    /** Adds the device support that records ask for by a DTYP. */
    public IocBuilder device(String dtyp, DeviceSupport support) {
        devices.put(dtyp, support);
        return this;
    }

    /** Adds a plug-in that need not be on the class path. It serves one IOC. */
    public IocBuilder plugin(DevicePlugin plugin) {
        givenPlugins.add(plugin);
        return this;
    }

    /** Adds the routine that {@code sub} and {@code aSub} records ask for by a name. */
    public IocBuilder routine(String name, Routine routine) {
        routines.put(name, routine);
        return this;
    }

    /** Serves a structured record from the start. */
    public IocBuilder add(PvRecord record) {
        loads.add(ioc -> ioc.add(record));
        return this;
    }

    /** Switches on the {@link Service} plug-in of a name. Services start in the order in which they were first named. */
    public IocBuilder service(String name, Map<String, List<String>> options) {
        services.put(name, Collections.unmodifiableMap(new LinkedHashMap<>(options)));
        return this;
    }

    /** Switches on a service that need not be on the class path. */
    public IocBuilder service(Service service, Map<String, List<String>> options) {
        givenServices.add(service);
        return service(service.name(), options);
    }

    /** Looks for plug-ins in the jars of a directory too. */
    public IocBuilder plugins(Path directory) {
        pluginDirectories.add(directory);
        return this;
    }

    /** Where to listen and search; by default {@link Network#site()}. */
    public IocBuilder network(Network value) {
        network = value;
        networkChosen = true;
        return this;
    }

    /**
     * Runs a facility's databases without its hardware and code: whatever they name and the IOC lacks gets a stand-in,
     * and a summary goes where the {@linkplain #console errors} do. Since the PVs have real names, the IOC is on {@link
     * Network#simulation()} unless it is given a {@link #network}. It reads saved settings and stores, but never writes them.
     */
    public IocBuilder simulate() {
        simulating = true;
        network = networkChosen ? network : Network.simulation();
        return this;
    }

    /**
     * {@linkplain #simulate Simulates}, with a database that is loaded after all others, at {@code iocInit}. Its {@code
     * sim:FIELD} info tags say what readings follow. The IOC's variables are its macros.
     */
    public IocBuilder overlay(Path file) {
        return overlay(file, "");
    }

    /** Takes an overlay with more macros, as softIoc's {@code -m} takes them: {@code P=Q1:,LAG=5}. */
    public IocBuilder overlay(Path file, String macros) {
        overlays.add(ioc -> ioc.loader.load(
                inDirectory(file).toAbsolutePath(), ioc.environment.macros().with(macros)));
        return simulate();
    }

    /** Takes an {@linkplain #overlay(Path) overlay} that is given as text. */
    public IocBuilder overlayText(String database, Map<String, String> macros) {
        Macros given = Macros.of(macros);
        overlays.add(ioc -> ioc.loader.loadText(database, given));
        return simulate();
    }

    /**
     * {@linkplain #simulate Simulates}, on a clock that runs some times as fast as the system's, unless a {@link #clock}
     * is given.
     *
     * @throws IllegalArgumentException unless the factor is from 0.001 to 1,000
     */
    public IocBuilder speed(double factor) {
        if (!(factor >= 1 / FASTEST && factor <= FASTEST)) {
            throw new IllegalArgumentException("the speed must be from 0.001 to 1000, not " + factor);
        }
        speed = factor;
        return simulate();
    }

    /**
     * Runs without the commands, DTYPs, routines and record types that match a glob, if the IOC lacks them. A script's
     * lines that use one are skipped. Records that use one are served INVALID, and are never processed. A summary goes
     * where the {@linkplain #console errors} do. A {@linkplain #simulate simulation} has its stand-ins instead.
     */
    public IocBuilder without(String glob) {
        without.add(glob);
        return this;
    }

    /**
     * Keeps the fields that the info tags {@code autosaveFields} and {@code autosaveFields_pass0} name in a directory,
     * which is made if it is missing. They are saved within 2 seconds of a change and when the IOC is closed, and
     * restored before its first processing. Each IOC needs a directory of its own.
     */
    public IocBuilder autosave(Path directory) {
        autosave = directory;
        return this;
    }

    /** Serves the status PVs, such as {@code PREFIX:HEARTBEAT} and {@code PREFIX:CA_CLNT_CNT}. It needs kicker-services. */
    public IocBuilder status(String prefix) {
        return service(STATUS_SERVICE, Map.of("prefix", List.of(prefix)));
    }

    /** Listens for HTTP, for the services' routes. With kicker-services, those include the web console and the metrics. */
    public IocBuilder http(HttpOptions value) {
        http = value;
        return this;
    }

    /** What to do when a record asks for a restart, as iocStats's {@code SYSRESET} does. By default that is refused. */
    public IocBuilder onExitRequest(Runnable action) {
        exit = action;
        return this;
    }

    /** Where scans, delays and stamps take their time from; by default the system. */
    public IocBuilder clock(Clock value) {
        clock = value;
        return this;
    }

    /** Spends processor time for quicker round trips: after each request, polls for the next before sleeping. */
    public IocBuilder lowLatency() {
        lowLatency = true;
        return this;
    }

    /** Sends every message of the IOC's clients through a wire, which may delay it. */
    public IocBuilder wire(Wire value) {
        wire = value;
        return this;
    }

    /**
     * Loads the records, starts the services, and returns when clients are being served. If it fails, nothing is
     * left running.
     *
     * @throws io.kicker.ioc.fault.LoadException if a file is faulty
     * @throws IOException if a port or a service's file cannot be opened
     */
    public Ioc start() throws IOException {
        return build(IocBuilder::stoppingAtFirst, true);
    }

    /** As {@link #start}, but only loads. The IOC then waits for {@link Ioc#start}, or the shell's {@code iocInit}. */
    public Ioc prepare() throws IOException {
        return build(IocBuilder::stoppingAtFirst, false);
    }

    /**
     * Finds all the faults of the files and scripts. Nothing is processed or served, and no device is connected.
     *
     * @throws IOException if the plug-ins cannot be read
     */
    public List<Fault> check() throws IOException {
        return check(missing -> {});
    }

    /** As {@link #check()}, and also hands over what the IOC would have to run {@link #without}. Each is one of the errors. */
    public List<Fault> check(Consumer<Missing> missing) throws IOException {
        var faults = new FaultList();
        try (Ioc ioc = build(unused -> Faults.carryingOn(faults), false)) {
            ioc.omissions.reported().forEach(missing);
        }
        return faults.toList();
    }

    /** The network, with what the given environment says of it. */
    Network initialNetwork() {
        Network result = network;
        for (var variable : Objects.requireNonNullElse(environment, Map.<String, String>of())
                .entrySet()) {
            if (variable.getKey().startsWith(networkChosen ? Limit.PREFIX : "EPICS_")
                    && !variable.getValue().isBlank()) {
                result = result.with(variable.getKey(), variable.getValue());
            }
        }
        return result;
    }

    /** The environment, with the network's limits, so that all parts of the IOC have the same. */
    Map<String, String> initialEnvironment() {
        var variables = new HashMap<>(environment == null ? System.getenv() : environment);
        initialNetwork().variables().forEach((name, value) -> {
            if (name.startsWith(Limit.PREFIX)) {
                variables.put(name, value);
            }
        });
        return variables;
    }

    private Ioc build(Function<IocOutput, Faults> faults, boolean start) throws IOException {
        IocOutput console = output.get();
        var ioc = new Ioc(this, console, faults.apply(console));
        try {
            ioc.load();
            if (start) {
                ioc.start();
            }
            return ioc;
        } catch (IOException | RuntimeException | Error e) {
            ioc.close();
            throw e;
        }
    }

    private static Faults stoppingAtFirst(IocOutput console) {
        return Faults.stoppingAtFirst(fault -> {
            console.errors().println(fault);
            console.errors().flush();
        });
    }

    private IocOutput standardStreams() {
        var streams = new IocOutput();
        streams.addSink("stdout", new PrintWriter(System.out, false, Charset.defaultCharset()), Topic.STDOUT);
        streams.addSink(
                "stderr",
                new PrintWriter(System.err, false, Charset.defaultCharset()),
                Topic.ERRORS,
                Topic.TRAPPED_WRITES);
        return streams;
    }
}
