package io.kicker.ioc.internal.record.database;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Source;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.DbHandler;
import io.kicker.ioc.internal.loading.dbfile.DbLoader;
import io.kicker.ioc.internal.record.driver.AsynAddress;
import io.kicker.ioc.internal.record.driver.BaseDevices;
import io.kicker.ioc.internal.record.driver.UserCode;
import io.kicker.ioc.internal.record.driver.UserThreads;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.service.RecordInfo;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The records of one IOC, as a source of channels.
 *
 * <p>One thread sets it up, in this order: adds plug-ins, loads files through the {@link #handler}, calls {@link
 * #initialise} and then {@link #start}. Its channels exist from {@code initialise} on, and any thread may use them.
 */
public final class Database implements Source, AutoCloseable {
    private final Engine engine;
    private final UserCode userCode;
    private final BaseDevices baseDevices = new BaseDevices();
    private final RecordSupport support;
    private final RecordLoader loader;
    private volatile Phase phase = Phase.LOADING;

    private enum Phase {
        LOADING,
        INITIALISED,
        RUNNING,
        PAUSED,
        CLOSED
    }

    public Database(Clock clock, Supplier<Settings> settings) {
        engine = new Engine(clock, settings);
        userCode = new UserCode(engine);
        support = new RecordSupport(userCode);
        loader = new RecordLoader(engine, support);
        addPlugin(baseDevices);
        baseDevices.devices().keySet().forEach(support::listDevice);
    }

    /** What the records share: their directory, scans, and the way out for links to other IOCs. */
    public Engine engine() {
        return engine;
    }

    public BaseDevices baseDevices() {
        return baseDevices;
    }

    public void addDevice(String dtyp, DeviceSupport device) {
        support.addDevice(dtyp, device);
    }

    public void addRoutine(String name, Routine routine) {
        userCode.addRoutine(name, routine);
    }

    public UserThreads activity() {
        return userCode.activity();
    }

    public void addPlugin(DevicePlugin plugin) {
        plugin.devices().forEach(this::addDevice);
        plugin.routines().forEach(this::addRoutine);
    }

    /** Adds a type of record, which is built when a file first uses it. */
    public void addType(String name, Supplier<RecordType> type) {
        support.addType(name, type);
    }

    /** Adds ports that the IOC itself provides. The support that is given for an address comes before a DTYP's own. */
    public void addAsynPorts(Function<AsynAddress, @Nullable DeviceSupport> ports) {
        support.addAsynPorts(ports);
    }

    public void setFallback(StandIns fallback) {
        support.setFallback(fallback);
    }

    /** The names of Base's record types, and of those that were added. */
    public List<String> typeNames() {
        return support.typeNames();
    }

    /** What a {@link DbLoader} is to be given, to load files into this database. */
    public DbHandler handler() {
        return loader;
    }

    /** Lets a later file replace any of the records so far by one of another type. */
    public void makeRecordsReplaceable() {
        loader.makeReplaceable();
    }

    /** Where to report a fault in one of a record's info tags. */
    public Location locate(RecordView record, String tag) {
        return loader.locate(record, tag);
    }

    /** Has a listener told of each link that a file sets, and where. */
    public void onLinkLoaded(BiConsumer<FieldAddress, Location> listener) {
        loader.onLinkLoaded(listener);
    }

    /** Ends loading: connects devices and links, and gives the records their first values. It processes none. */
    public void initialise() {
        initialise(() -> {});
    }

    /** As {@link #initialise()}, with a task for the moment before the devices begin to fetch values and to interrupt. */
    public synchronized void initialise(Runnable beforeDevicesStart) {
        if (phase != Phase.LOADING) {
            throw new IllegalStateException("the database has already been initialised");
        }
        loader.seal();
        engine.initialise(support::bindDevice, userCode::connect);
        beforeDevicesStart.run();
        userCode.start();
        phase = Phase.INITIALISED;
    }

    /** Ends loading for a check: has each record judged by its device support, and hands on what that throws. */
    public void checkDevices(BiConsumer<RecordView, Exception> faults) {
        loader.seal();
        engine.directory().records().forEach(record -> support.bindDevice((DbRecord) record));
        userCode.check(faults::accept);
    }

    public boolean isInitialised() {
        return phase != Phase.LOADING;
    }

    /** Processes the records that PINI asks for and starts scanning, or goes on after {@link #pause}. */
    public synchronized void start() {
        if (phase == Phase.LOADING) {
            initialise();
        }
        if (phase == Phase.INITIALISED) {
            engine.processInitial("YES");
        } else if (phase != Phase.PAUSED) {
            return;
        }
        engine.processInitial("RUN");
        engine.scans().start();
        engine.processInitial("RUNNING");
        phase = Phase.RUNNING;
    }

    /** Stops periodic, event and interrupt scans until the next {@link #start}. */
    public synchronized void pause() {
        if (phase == Phase.RUNNING) {
            engine.processInitial("PAUSE");
            engine.scans().stop();
            engine.processInitial("PAUSED");
            phase = Phase.PAUSED;
        }
    }

    /** The records, in the order in which they were loaded. */
    public List<RecordInfo> records() {
        return engine.directory().records().stream().map(this::describe).toList();
    }

    private RecordInfo describe(RecordView record) {
        return new RecordInfo(
                record.name(),
                record.type().name(),
                record.peek(record.type().common().desc),
                engine.directory().aliases(record),
                Collections.unmodifiableMap(record.info()));
    }

    @Override
    public boolean has(String name) {
        return address(name) != null;
    }

    @Override
    public @Nullable RecordChannel open(String name, Caller caller, Channel.Listener listener) {
        FieldAddress address = address(name);
        return address == null ? null : new RecordChannel(address, caller.protocol());
    }

    private @Nullable FieldAddress address(String name) {
        return isServing() ? engine.directory().address(name) : null;
    }

    private boolean isServing() {
        Phase now = phase;
        return now != Phase.LOADING && now != Phase.CLOSED;
    }

    @Override
    public Collection<String> names() {
        return isServing() ? engine.directory().names() : List.of();
    }

    @Override
    public synchronized void close() {
        if (phase != Phase.CLOSED) {
            phase = Phase.CLOSED;
            loader.seal();
            engine.close();
            userCode.close();
        }
    }
}
