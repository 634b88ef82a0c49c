package io.kicker.ioc;

import io.kicker.channel.Source;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceRecordType;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;
import io.kicker.ioc.device.TrappedPut;
import io.kicker.ioc.internal.control.shell.Shell;
import io.kicker.ioc.internal.control.shell.ShellCommand;
import io.kicker.ioc.internal.control.shell.ShellVariable;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.record.driver.PluginType;
import io.kicker.ioc.port.PortView;
import io.kicker.ioc.service.IocStatus;
import io.kicker.ioc.service.RecordInfo;
import io.kicker.ioc.shared.output.Topic;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.pvdata.Structure;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one IOC offers to its device plug-ins, and what they have added to it. */
final class DriverHost implements DriverContext, AutoCloseable {
    private static final Limit COMMANDS = Limit.of("EPICS_KICKER_MAX_DRIVER_COMMANDS", 10_000);

    private final Ioc ioc;
    private final boolean checking;
    private final List<ShellCommand> commands = new ArrayList<>();
    private final Map<String, ShellVariable> variables = new ConcurrentHashMap<>();
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private final Map<String, PortView> ports = new LinkedHashMap<>();
    private final List<Runnable> starting = new ArrayList<>();
    private final List<Runnable> awaitingClients = new ArrayList<>();
    private final List<Runnable> resuming = new CopyOnWriteArrayList<>();
    private final AtomicBoolean paused = new AtomicBoolean();
    private final List<Supplier<Map<String, List<String>>>> summaries = new CopyOnWriteArrayList<>();
    private final StartedParts parts = new StartedParts();
    private @Nullable ThreadPoolExecutor commandThread;
    private boolean started;
    private boolean serving;

    /** A shell of the drivers' own, so that their commands neither wait for a script nor disturb it. */
    private @Nullable CommandShell shell;

    DriverHost(Ioc ioc, boolean checking) {
        this.ioc = ioc;
        this.checking = checking;
    }

    void load(DevicePlugin plugin) {
        plugin.load(this);
        ioc.database.addPlugin(plugin);
    }

    synchronized void addCommandsTo(Shell target) {
        commands.forEach(target::addOfDriver);
        target.setVariables(variables);
    }

    void start() {
        synchronized (this) {
            started = true;
        }
        starting.forEach(Runnable::run);
    }

    void startServing() {
        synchronized (this) {
            serving = true;
        }
        awaitingClients.forEach(Runnable::run);
    }

    void pause() {
        paused.set(true);
    }

    void resume() {
        if (paused.getAndSet(false)) {
            resuming.forEach(Runnable::run);
        }
    }

    @Override
    public Clock clock() {
        return ioc.clock;
    }

    @Override
    public Map<String, String> environment() {
        return ioc.environment.variables();
    }

    @Override
    public Settings settings() {
        return ioc.environment.settings();
    }

    @Override
    public Path directory() {
        return ioc.environment.directory();
    }

    @Override
    public Network network() {
        return ioc.network();
    }

    @Override
    public IocStatus status() {
        return ioc.status();
    }

    @Override
    public Source channels() {
        return ioc.channels;
    }

    @Override
    public boolean hasAccessRules() {
        return ioc.access.isOn();
    }

    @Override
    public void onErrorLine(Consumer<String> listener) {
        ioc.output.addErrorListener(listener);
    }

    @Override
    public void onTrappedPut(Consumer<TrappedPut> listener) {
        ioc.access.onTrappedPut(listener);
    }

    @Override
    public boolean requestExit() {
        Runnable exit = ioc.settings.exit;
        if (exit != null) {
            exit.run();
        }
        return exit != null;
    }

    @Override
    public boolean isSimulation() {
        return ioc.settings.simulating;
    }

    @Override
    public boolean isChecking() {
        return checking;
    }

    @Override
    public synchronized void addCommand(String usage, String summary, ShellCall.Action action) {
        commands.add(new ShellCommand(usage, summary, action::run, false));
    }

    @Override
    public synchronized void addSetupCommand(String usage, String summary, ShellCall.Action action) {
        commands.add(new ShellCommand(usage, summary, action::run, true));
    }

    @Override
    public void addVariable(String name, AtomicInteger value) {
        variables.put(name, ShellVariable.of(value));
    }

    @Override
    public void addVariable(String name, DoubleSupplier get, DoubleConsumer set) {
        variables.put(name, ShellVariable.of(get, set));
    }

    @Override
    public List<RecordInfo> records() {
        return ioc.database.records();
    }

    @Override
    public Consumer<Structure> addPv(String name, Structure initial, UnaryOperator<Structure> onPut) {
        PvRecord record = PvRecord.builder(name, initial)
                .onProcess(ProcessStep.neverBlocking(onPut::apply))
                .build();
        ioc.add(record);
        return value -> record.update(before -> value);
    }

    @Override
    public void addToSummary(Supplier<Map<String, List<String>>> lists) {
        summaries.add(lists);
    }

    /** What the drivers say of their part in a simulation. */
    Map<String, List<String>> summary() {
        var lists = new LinkedHashMap<String, List<String>>();
        summaries.forEach(summary -> lists.putAll(summary.get()));
        return lists;
    }

    @Override
    public Executor awaited(Executor executor) {
        return ioc.database.activity().counting(executor);
    }

    @Override
    public void addRecordType(String name, Supplier<DeviceRecordType> type) {
        ioc.database.addType(name, () -> new PluginType(name, type.get()));
    }

    @Override
    public CompletionStage<Void> runCommand(List<String> words) {
        List<String> fixed = List.copyOf(words);
        var done = new CompletableFuture<Void>();
        try {
            commandThread().execute(() -> run(fixed, done));
        } catch (RejectedExecutionException e) {
            done.completeExceptionally(new IOException(settings().describe(COMMANDS, "commands") + " already wait"));
        }
        return done;
    }

    private synchronized Executor commandThread() {
        if (commandThread == null) {
            commandThread = ioc.database
                    .activity()
                    .pool(
                            1,
                            1,
                            new LinkedBlockingQueue<>(settings().get(COMMANDS)),
                            new DefaultThreadFactory("kicker-commands", true));
            parts.add(commandThread::shutdownNow);
        }
        return commandThread;
    }

    private void run(List<String> words, CompletableFuture<Void> done) {
        try {
            if (shell == null) {
                shell = new CommandShell(ioc, Faults.stoppingAtFirst(warning -> printError(warning.toString())));
            }
            shell.runWords(words);
            done.complete(null);
        } catch (IOException | InterruptedException | RuntimeException e) {
            done.completeExceptionally(e);
        }
    }

    @Override
    public void printError(String line) {
        ioc.output.print(Topic.ERRORS, line);
    }

    @Override
    public synchronized <T> T shared(Class<T> kind, Function<DriverContext, T> make) {
        // Not computeIfAbsent, since making one may ask for another.
        Object known = shared.get(kind);
        if (known == null) {
            known = Objects.requireNonNull(make.apply(this));
            shared.put(kind, known);
        }
        return kind.cast(known);
    }

    @Override
    public <T> List<T> plugins(Class<T> kind) {
        return Objects.requireNonNull(ioc.plugins).all(kind);
    }

    @Override
    public void onStart(Runnable task) {
        synchronized (this) {
            if (!started) {
                starting.add(task);
                return;
            }
        }
        task.run();
    }

    @Override
    public void onServing(Runnable task) {
        synchronized (this) {
            if (!serving) {
                awaitingClients.add(task);
                return;
            }
        }
        task.run();
    }

    @Override
    public void onResume(Runnable task) {
        resuming.add(task);
    }

    @Override
    public void onClose(AutoCloseable part) {
        parts.add(part);
    }

    @Override
    public synchronized void addPort(PortView port) {
        if (ports.putIfAbsent(port.name(), port) != null) {
            throw new IllegalArgumentException("there is a port named " + port.name() + " already");
        }
    }

    @Override
    public synchronized List<PortView> ports() {
        return List.copyOf(ports.values());
    }

    @Override
    public void close() {
        parts.close();
    }
}
