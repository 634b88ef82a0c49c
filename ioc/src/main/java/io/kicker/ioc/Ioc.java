package io.kicker.ioc;

import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.channel.shared.Sources;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.internal.control.autosave.Autosave;
import io.kicker.ioc.internal.hosting.health.Health;
import io.kicker.ioc.internal.hosting.health.LiveStatus;
import io.kicker.ioc.internal.hosting.http.HttpListener;
import io.kicker.ioc.internal.loading.check.LinkCheck;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.Omissions;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.detector.AreaDetectors;
import io.kicker.ioc.internal.record.explain.Explainer;
import io.kicker.ioc.internal.record.link.Links;
import io.kicker.ioc.internal.record.motor.MotorSim;
import io.kicker.ioc.internal.record.simulation.LeftOut;
import io.kicker.ioc.internal.record.simulation.SimulationSummary;
import io.kicker.ioc.internal.record.simulation.Simulator;
import io.kicker.ioc.internal.record.synapps.SynAppsTypes;
import io.kicker.ioc.internal.serving.access.AccessControl;
import io.kicker.ioc.internal.serving.filter.served.FilteredSource;
import io.kicker.ioc.internal.serving.group.Groups;
import io.kicker.ioc.port.PortView;
import io.kicker.ioc.service.IocStatus;
import io.kicker.ioc.service.RecordExplanation;
import io.kicker.ioc.shared.Plugins;
import io.kicker.ioc.shared.output.IocOutput;
import io.kicker.ioc.shared.output.Topic;
import io.kicker.ioc.time.Clock;
import io.kicker.ioc.time.SystemClock;
import io.kicker.network.Network;
import io.kicker.server.shared.Servers;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.SynchronousQueue;
import org.jspecify.annotations.Nullable;

/**
 * A running IOC. It has no static state, so several can share a JVM.
 *
 * <pre>{@code
 * try (var ioc = Ioc.builder().load(Path.of("magnet.db"), Map.of("P", "Q1:")).start()) {
 *     ioc.awaitShutdown();
 * }
 * }</pre>
 */
public final class Ioc implements AutoCloseable {
    /** What softIoc prints, and scripts wait for. */
    private static final String READY = "iocRun: All initialization complete";

    /** The most pieces of users' code that may be blocked at once. */
    private static final int MOST_WORKERS = 1024;

    private final StartedParts parts = new StartedParts();
    private final CountDownLatch closed = new CountDownLatch(1);
    final Sources channels = new Sources();
    final Health health = new Health();
    final IocBuilder settings;
    final Environment environment;
    final IocOutput output;
    final Faults faults;
    final Clock clock;
    final PvRecords structures;
    final Database database;
    final DriverHost drivers;
    private final MotorSim motors;
    private final AreaDetectors detectors;
    private final Links externalLinks;
    private final Groups groups;
    final Autosave autosave;
    final AccessControl access;
    final Loader loader;
    private final LiveStatus status;
    private final @Nullable LinkCheck links;
    final Omissions omissions;
    private final @Nullable Simulator simulator;
    private final @Nullable LeftOut leftOut;
    private boolean summarised;
    private boolean portsUnreported;
    private volatile Network network;

    @Nullable
    Plugins plugins;

    private @Nullable CommandShell shell;
    private volatile @Nullable Servers server;
    private List<HostedService> services = List.of();

    @Nullable
    HttpListener http;

    private @Nullable URI httpAddress;

    /** If the faults carry on, the IOC is only there to be checked. */
    Ioc(IocBuilder settings, IocOutput output, Faults faults) {
        this.settings = settings;
        this.output = parts.add(output);
        this.faults = faults;
        environment = new Environment(settings.initialEnvironment());
        output.limit(environment.settings());
        environment.changeDirectory(settings.directory);
        network = settings.initialNetwork();
        clock = settings.clock == null ? parts.add(new SystemClock(settings.speed)) : settings.clock;
        database = new Database(clock, environment::settings);
        var workers = database.activity()
                .pool(0, MOST_WORKERS, new SynchronousQueue<>(), new DefaultThreadFactory("kicker-worker", true));
        parts.add(workers::shutdownNow);
        structures = parts.add(new PvRecords(clock, workers));
        drivers = parts.add(new DriverHost(this, faults.carriesOn()));
        parts.add(database);
        database.engine().traceTo(line -> output.print(Topic.RESULTS, line));
        database.baseDevices().setOutput(output);
        status = new LiveStatus(database.engine(), structures::alarms, health, output, clock);
        externalLinks = parts.add(Links.serve(database, channels));
        database.baseDevices().setEnvironment(environment.variables()::get);
        SynAppsTypes.addTo(database, settings.simulating);
        motors = new MotorSim(database, settings.simulating);
        detectors = new AreaDetectors(database, structures::publish);
        omissions = new Omissions(settings.without, faults);
        simulator = settings.simulating ? Simulator.of(database, motors) : null;
        boolean leavesOut = !settings.simulating && (faults.carriesOn() || !settings.without.isEmpty());
        leftOut = leavesOut ? LeftOut.of(database, omissions) : null;
        links = faults.carriesOn() ? new LinkCheck(database) : null;
        autosave = parts.add(new Autosave(
                database.engine(), environment, settings.autosave, settings.simulating, health, faults::warning));
        groups = new Groups(channels, environment::settings, faults);
        loader = new Loader(database.handler(), this::add, groups, environment, faults);
        loader.onDatabaseLoaded(autosave.built()::loaded);
        access = parts.add(new AccessControl(database.engine(), channels, environment, output));
        access.routines().forEach(database::addRoutine);
        autosave.routines().forEach(database::addRoutine);
        // Groups and filters open their records through these, and so need no guard of their own.
        Source fields = access.guard(database);
        channels.add(fields);
        channels.add(access.guard(structures));
        channels.add(groups);
        channels.add(new FilteredSource(
                fields, database.engine(), database.baseDevices().states()));
    }

    public static IocBuilder builder() {
        return new IocBuilder();
    }

    void load() throws IOException {
        plugins = parts.add(Plugins.in(settings.pluginDirectories));
        drivers.load(motors);
        if (settings.simulating) {
            drivers.load(detectors);
        }
        plugins.all(DevicePlugin.class).stream()
                .filter(plugin -> !settings.simulating || plugin.runsInSimulation())
                .forEach(drivers::load);
        settings.givenPlugins.forEach(drivers::load);
        settings.devices.forEach(database::addDevice);
        settings.routines.forEach(database::addRoutine);
        services = HostedService.allOf(this);
        services.forEach(hosted -> hosted.service().load(hosted));
        database.makeRecordsReplaceable();
        settings.loads.forEach(load -> load.accept(this));
        if (links != null) {
            loadOverlays();
            groups.resolve(database, structures::has);
            access.check(faults);
            markLeftOut();
            LinkCheck places = links;
            database.checkDevices((record, cause) -> places.reportDevice(faults, record, cause));
            motors.check((record, cause) -> places.reportDevice(faults, record, cause));
            links.report(faults, name -> structures.has(name) || groups.has(name));
            links.reportUnprocessed(faults);
            if (simulator != null) {
                reportStart();
            }
        }
    }

    /**
     * Starts an IOC that was only {@linkplain IocBuilder#prepare prepared}, as {@code iocInit} does. One that has been
     * started is left as it is.
     *
     * @throws IOException if a port or a service's file cannot be opened
     * @throws IllegalStateException if it has been closed
     */
    public synchronized void start() throws IOException {
        if (closed.getCount() == 0) {
            throw new IllegalStateException("the IOC has been closed, and cannot be started again");
        }
        if (isStarted()) {
            return;
        }
        loadOverlays();
        Network asked = environment.applyChanges(network, settings.simulating);
        network = asked.withFreePorts();
        portsUnreported = !network.variables().equals(asked.variables());
        output.limit(environment.settings());
        access.begin(network);
        if (access.isOn()) {
            health.add("access", access::problem);
        }
        startRecords();
        startServices();
        // Only now do all the IOC's own PVs exist, which these look at before they search the network.
        access.connect(network);
        externalLinks.start(network);
        letClientsIn();
        // Base's servers publish their ports in these, for scripts and for RecCaster.
        environment.set("RSRV_SERVER_PORT", String.valueOf(caPort()));
        environment.set("PVAS_SERVER_PORT", String.valueOf(pvaPort()));
        drivers.startServing();
        announce();
    }

    /** They come last, so that they can add to any record, and see the variables that the script has set. */
    private void loadOverlays() {
        if (simulator != null) {
            settings.overlays.forEach(load -> load.accept(this));
            simulator.overlay().resolve(faults);
        }
    }

    private void startRecords() throws IOException {
        autosave.beforeInitialisation();
        markLeftOut();
        status.loaded();
        database.initialise(simulator == null ? () -> {} : simulator.overlay()::preset);
        autosave.afterInitialisation();
        for (String name : structures.names()) {
            if (database.has(name)) {
                throw new IllegalArgumentException(name + " is the name of both a record and a structured record");
            }
        }
        groups.resolve(database, structures::has);
        if (simulator != null) {
            simulator.overlay().start();
        }
        database.start();
        drivers.start();
        autosave.start();
    }

    private void markLeftOut() {
        if (leftOut != null) {
            leftOut.mark();
        }
    }

    private void startServices() throws IOException {
        if (settings.http != null) {
            http = parts.add(new HttpListener(settings.http, environment.settings()));
            health.add("network", () -> Optional.of("the servers have not started yet"));
            status.watched();
        }
        for (HostedService hosted : services) {
            parts.add(hosted.service().start(hosted));
        }
    }

    private void letClientsIn() throws IOException {
        if (http != null) {
            // Added again so that it stops before the services that answer on it.
            httpAddress = parts.add(http).start();
        }
        server = parts.add(Servers.start(channels, network, settings.wire, settings.lowLatency));
        parts.add(status).serversStarted(server);
    }

    private void announce() {
        if (shell == null || !shell.isRunningScript()) {
            reportStart();
        }
        if (network.isSimulation()) {
            SimulationSummary.directions(network).forEach(output.errors()::println);
        }
        httpAddress().ifPresent(address -> output.errors().println("HTTP on " + address));
        output.errors().flush();
        output.tellErrorListeners(READY); // Base sends it to the log server
        output.results().println(READY);
        output.results().flush();
        if (shell != null) {
            shell.started();
        }
    }

    /**
     * Prints the one summary of what is simulated or left out, and any ports that were chosen. It waits for a script's
     * end, since commands follow iocInit too.
     */
    synchronized void reportStart() {
        if (!summarised) {
            summarised = true;
            List<String> lines = simulator == null
                    ? omissions.summary()
                    : simulator.summary(
                            detectors,
                            drivers.summary(),
                            shell == null ? List.of() : shell.skipped(),
                            network,
                            settings.speed);
            lines.forEach(output.errors()::println);
            output.errors().flush();
        }
        if (portsUnreported) {
            output.results().println(PortReport.of(network, pvaPort()));
            output.results().flush();
            portsUnreported = false;
        }
    }

    /** Whether clients have been let in. */
    public boolean isStarted() {
        return server != null;
    }

    /** The IOC shell, whose directory and environment are the IOC's own. */
    public synchronized IocShell shell() {
        if (shell == null) {
            shell = new CommandShell(this, faults);
        }
        return shell;
    }

    /**
     * Reads the access rules again, as {@code asInit} does, and tells clients whose rights change.
     *
     * @throws IllegalStateException if the file is faulty, in which case the old rules stay in force; or if the IOC was
     *     started without rules
     */
    public void reloadAccessRules() {
        access.reload();
    }

    Optional<Servers> server() {
        return Optional.ofNullable(server);
    }

    /**
     * Starts to serve a structured record.
     *
     * @throws IllegalArgumentException if its name is taken
     */
    public void add(PvRecord record) {
        if (channels.has(record.name())) {
            throw new IllegalArgumentException("there is a PV named " + record.name() + " already");
        }
        structures.add(record);
    }

    /** Removes a structured record and disconnects its clients, and says whether there was one. */
    public boolean remove(String name) {
        return structures.remove(name);
    }

    /** The structured record of a name. */
    public Optional<PvRecord> record(String name) {
        return Optional.ofNullable(structures.find(name));
    }

    /** All the IOC's channels, for use inside the process. Its access rules apply to every caller that is not exempt. */
    public Source channels() {
        return channels;
    }

    /**
     * Says what processes a record and what holds it. It looks at every link of the database, so it is for a person's
     * question and not for polling. It is empty before the start, and for a PV that is no record of a database.
     */
    public Optional<RecordExplanation> explain(String name) {
        return database.isInitialised() ? Explainer.explain(database.engine(), name) : Optional.empty();
    }

    /** The IOC's statistics, health and clients. */
    public IocStatus status() {
        return status.watched();
    }

    /** The IOC's connections to instruments, in the order in which they were configured. */
    public List<PortView> ports() {
        return drivers.ports();
    }

    /** The settings with which a client finds this IOC. */
    public Network network() {
        return network;
    }

    /** The TCP port of Channel Access, which is another than the configured one if that was taken. */
    public int caPort() {
        return Objects.requireNonNull(server).port(Protocol.CA);
    }

    /** The TCP port of pvAccess, which is another than the configured one if that was taken. */
    public int pvaPort() {
        return Objects.requireNonNull(server).port(Protocol.PVA);
    }

    /** The root of the HTTP listener, with the port that it really has, if there is one. */
    public Optional<URI> httpAddress() {
        return Optional.ofNullable(httpAddress);
    }

    /** Closes every Channel Access and pvAccess connection, as a fault in the network would. Clients may come again. */
    public void dropConnections() {
        server().ifPresent(Servers::dropConnections);
    }

    /**
     * Waits until no driver, routine or process step is running on the IOC's threads, and says whether that came in
     * time. A call that outlasts one wait counts as hung, and is not waited for again.
     */
    public boolean awaitIdle(Duration patience) throws InterruptedException {
        return database.activity().awaitIdle(patience);
    }

    /** Waits until the IOC has been closed. */
    public void awaitShutdown() throws InterruptedException {
        closed.await();
    }

    /** Disconnects the clients, stops the services and the records, and ends the threads. Any thread may call it. */
    @Override
    public void close() {
        parts.close();
        closed.countDown();
    }
}
