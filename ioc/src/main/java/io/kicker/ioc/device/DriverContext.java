package io.kicker.ioc.device;

import io.kicker.channel.Source;
import io.kicker.ioc.port.PortView;
import io.kicker.ioc.service.IocStatus;
import io.kicker.ioc.service.RecordInfo;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.pvdata.Structure;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** What an IOC offers to a {@link DevicePlugin}. Any thread may use it. Only Kicker implements this, and may add methods. */
public interface DriverContext {
    Clock clock();

    /** The IOC's environment variables. It is a read-only view, which follows what scripts set. */
    Map<String, String> environment();

    /** The IOC's settings at this moment, from which a driver reads its own {@link io.kicker.limit.Limit}s. */
    Settings settings();

    /** The directory that names of files start from at this moment. A script's {@code cd} changes it. */
    Path directory();

    /** The IOC's network, which is final once the IOC starts. If it is local, nothing off this host may be reached. */
    Network network();

    /** The IOC's statistics, health and clients. */
    IocStatus status();

    /** All the IOC's channels. They have the rights of the caller for whom they are opened. */
    Source channels();

    /** Whether the IOC has access rules, which is settled when it starts. */
    boolean hasAccessRules();

    boolean isSimulation();

    /** Whether the IOC is only being checked. It will never start, and nothing may be opened for it. */
    boolean isChecking();

    /**
     * Adds a shell command, while the plug-in is {@linkplain DevicePlugin#load loaded}.
     *
     * @param usage its name and parameters, such as {@code scopeReport [LEVEL]}
     * @param summary a sentence for {@code help}
     */
    void addCommand(String usage, String summary, ShellCall.Action action);

    /** As {@link #addCommand}, for a command that only configures, so that a check of the script runs it too. */
    void addSetupCommand(String usage, String summary, ShellCall.Action action);

    /** Adds an integer that the shell's {@code var} shows and sets. */
    void addVariable(String name, AtomicInteger value);

    /** Adds a real number that the shell's {@code var} shows and sets. */
    void addVariable(String name, DoubleSupplier get, DoubleConsumer set);

    /** The records that the IOC has at this moment. */
    List<RecordInfo> records();

    /**
     * Serves a PV that is no record, under the access rules' default group.
     *
     * @param onPut gives the value that the PV is to have after a client's put. It must not block.
     * @return takes the PV's later values
     */
    Consumer<Structure> addPv(String name, Structure initial, UnaryOperator<Structure> onPut);

    /** Adds lists of names to the summary of a simulation, each under its heading. They are asked for when it is printed. */
    void addToSummary(Supplier<Map<String, List<String>>> lists);

    /** Hands tasks to a driver's own executor, and has {@code Ioc.awaitIdle} wait for them. */
    Executor awaited(Executor executor);

    /** Adds a type of record, while the plug-in is loaded. It is built when a file first uses it. */
    void addRecordType(String name, Supplier<DeviceRecordType> type);

    /**
     * Runs a shell command later, on a thread that is kept for this. The first word is its name, and the rest are its
     * arguments just as they are: no macro is expanded, and no word is split or taken for a redirection. Commands that
     * would read an argument as a line or a script are refused.
     */
    CompletionStage<Void> runCommand(List<String> words);

    /** Prints a line where the shell prints errors. It never blocks, and drops the line if the console is far behind. */
    void printError(String line);

    /** Has a listener told of each later line of the IOC's errors. It is called in any thread, and must not block or print. */
    void onErrorLine(Consumer<String> listener);

    /** Has a listener told of each trapped put. It is called under the record's lock, and must not block. */
    void onTrappedPut(Consumer<TrappedPut> listener);

    /** Asks the program to end, and says whether it {@linkplain io.kicker.ioc.IocBuilder#onExitRequest takes such requests}. */
    boolean requestExit();

    /** The IOC's one object of a class, which is made when it is first asked for. Plug-ins share state through it. */
    <T> T shared(Class<T> kind, Function<DriverContext, T> make);

    /** A new instance of each plug-in of a kind, from the class path and the IOC's directories of plug-ins. */
    <T> List<T> plugins(Class<T> kind);

    /** Runs a task when the records have started, or now if they have. */
    void onStart(Runnable task);

    /** Runs a task when clients can reach the records, or now if they can. */
    void onServing(Runnable task);

    /** Runs a task each time that {@code iocRun} ends a pause, before scanning goes on. */
    void onResume(Runnable task);

    /** Closes something when the IOC stops, after all devices have been closed. */
    void onClose(AutoCloseable part);

    /**
     * Lists a port among the IOC's.
     *
     * @throws IllegalArgumentException if its name is taken
     */
    void addPort(PortView port);

    /** The IOC's ports, in the order in which they were added. */
    List<PortView> ports();
}
