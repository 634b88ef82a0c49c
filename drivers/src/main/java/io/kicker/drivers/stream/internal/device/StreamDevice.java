package io.kicker.drivers.stream.internal.device;

import io.kicker.channel.Sample;
import io.kicker.drivers.port.internal.PortWait;
import io.kicker.drivers.stream.internal.binding.BoundProtocol;
import io.kicker.drivers.stream.internal.binding.RecordValue;
import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.protocol.Command;
import io.kicker.drivers.stream.internal.protocol.Handler;
import io.kicker.drivers.stream.internal.simulated.Speaker;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The device of one record. Its calls come under the record's lock, and hand the work to the port's loop. */
final class StreamDevice implements Device {
    /** Put to PROC, this runs {@code @init} in place of the protocol. */
    private static final int PROC_INIT = 2;

    final DeviceLink link;
    final RecordValue value;
    private final StreamPort shared;
    private final DeviceField proc;
    private final DeviceField tpro;
    private final Runnable initialiseAgain = this::connected;

    private volatile BoundProtocol bound;

    /** Why the protocol could not be reloaded; null if it is usable. */
    private volatile @Nullable StreamException unusable;

    private volatile @Nullable StreamException lastFailure;
    private volatile boolean failing;
    private volatile boolean initialising;
    private volatile boolean interruptsWanted;
    private boolean started;

    // For the port's loop.
    private final ProtocolRunner runner;
    private final StreamLog.Failures failures;
    private @Nullable InterruptReader reader;

    StreamDevice(DeviceLink link, RecordValue value, StreamPort shared, BoundProtocol bound) {
        this.link = link;
        this.value = value;
        this.shared = shared;
        this.bound = bound;
        proc = link.field("PROC").orElseThrow();
        tpro = link.field("TPRO").orElseThrow();
        runner = new ProtocolRunner(shared, link.recordName(), () -> {});
        failures = shared.log.new Failures(link.recordName());
        introduce();
    }

    /** Tells a simulated instrument what this record says and expects. */
    private void introduce() {
        shared.simulated.ifPresent(instrument ->
                instrument.add(new Speaker(link.recordName(), link.isOutput(), bound, () -> interruptsWanted)));
    }

    /** A simulated instrument gives a record that only listens its first value. */
    private void askForGreeting() {
        if (interruptsWanted) {
            shared.simulated.ifPresent(instrument -> instrument.greet(link.recordName()));
        }
    }

    @Override
    public boolean neverBlocks() {
        return true;
    }

    @Override
    public Duration timeout() {
        return NO_TIMEOUT;
    }

    @Override
    public Optional<String> waitingFor() {
        return PortWait.of(link, shared.port);
    }

    @Override
    public CompletionStage<?> startWrite(Sample written) {
        return startRead(written);
    }

    @Override
    public CompletionStage<?> startRead(Sample into) {
        boolean forInit = proc.getLong() == PROC_INIT;
        if (forInit) {
            proc.set(new Sample().setInteger(ScalarType.UBYTE, 0));
        }
        StreamException fault = unusable;
        if (fault == null && interruptsWanted) {
            // Only input runs the protocol, so the record keeps the outcome of the last.
            fault = failing ? lastFailure : null;
            return fault == null
                    ? CompletableFuture.completedFuture(Transferred.NOTHING)
                    : CompletableFuture.failedFuture(fault);
        }
        Run.Kind kind = forInit ? Run.Kind.INIT : Run.Kind.NORMAL;
        if (fault == null && Run.commandsOf(bound, kind).isEmpty()) {
            fault = new StreamException(Condition.UDF, forInit ? "there is no @init" : "the protocol is empty");
        }
        // As in StreamDevice, an input for which nothing is scanned converts its RVAL.
        return fault == null ? transfer(kind, into, Transferred.RVAL) : CompletableFuture.failedFuture(fault);
    }

    @Override
    public @Nullable CompletionStage<?> startInitial(Sample into) {
        if (!started) {
            started = true;
            value.start();
            shared.devices().add(this);
        }
        StreamException fault = unusable;
        if (fault != null) {
            return CompletableFuture.failedFuture(fault);
        } else if (!hasInit()) {
            return null;
        }
        initialising = true;
        return transfer(Run.Kind.INIT, into, Transferred.NOTHING);
    }

    private boolean hasInit() {
        return !bound.protocol().on(Handler.INIT).isEmpty();
    }

    private CompletionStage<?> transfer(Run.Kind kind, Sample into, Transferred otherwise) {
        var outcome = new CompletableFuture<Transferred>();
        BoundProtocol now = bound;
        Run run = newRun(now, kind, firstRequest(now, kind), failure -> {
            ended(failure);
            if (failure == null) {
                outcome.complete(value.conclude(into, otherwise));
            } else {
                outcome.completeExceptionally(failure);
            }
            if (interruptsWanted) {
                followScan();
            }
        });
        shared.port.execute(() -> {
            if (reader != null) {
                reader.stop();
            }
            value.begin();
            runner.start(run);
        });
        return outcome;
    }

    /** Printing now sends the value that the record was processed with, whatever is put while it waits for its turn. */
    private static @Nullable Bytes firstRequest(BoundProtocol bound, Run.Kind kind) {
        try {
            return Run.commandsOf(bound, kind).get(0) instanceof Command.Out out
                    ? out.message().print(bound.values(kind == Run.Kind.INIT))
                    : null;
        } catch (FormatException e) {
            return null; // The runner fails on it again, and reports it.
        }
    }

    Run newRun(BoundProtocol with, Run.Kind kind, @Nullable Bytes request, Consumer<@Nullable StreamException> done) {
        return new Run(with, kind, request, link.priority(), shared.log.isDebugging() || tpro.getLong() != 0, done);
    }

    private void ended(@Nullable StreamException failure) {
        boolean wasInit = initialising;
        if (wasInit) {
            initialising = false;
        }
        if (failure != null) {
            lastFailure = failure;
        }
        if (failing != (failure != null)) {
            failing = failure != null;
        }
        if (wasInit && failure != null && failure.condition() == Condition.TIMEOUT) {
            shared.onFirstAnswer(initialiseAgain);
        }
        // The IOC itself says when a record has no first value, but not where a reply differs.
        if (!wasInit || failure == null || failure.condition() == Condition.CALC) {
            failures.note(failure);
        }
    }

    @Override
    public void interruptsWanted(boolean wanted) {
        interruptsWanted = wanted;
        shared.port.execute(this::followScan);
    }

    private void followScan() {
        if (reader == null) {
            reader = new InterruptReader(this, shared);
        }
        if (interruptsWanted && unusable == null && !runner.isRunning()) {
            reader.start(bound);
            askForGreeting();
        } else {
            reader.stop();
        }
    }

    /** Processes the record with what a run for {@code I/O Intr} has brought. */
    void interrupt(@Nullable StreamException failure) {
        ended(failure);
        var sample = new Sample().setTime(link.clock().epochNanos(), 0);
        if (failure == null) {
            link.interrupt(sample, value.conclude(sample, Transferred.VAL));
        } else {
            sample.setAlarm(new Alarm(Severity.INVALID, failure.condition(), String.valueOf(failure.getMessage())));
            link.interrupt(sample, Transferred.NOTHING);
        }
    }

    /** Says that the instrument is there, perhaps after a restart. An {@code @init} that is under way will do. */
    void connected() {
        askForGreeting();
        if (!initialising) {
            reinitialise();
        }
    }

    void reinitialise() {
        if (hasInit()) {
            link.reinitialise();
        }
    }

    void replace(BoundProtocol reloaded) {
        bound = reloaded;
        introduce();
        unusable = null;
        reloaded();
    }

    void disable(StreamException cause) {
        unusable = cause;
        reloaded();
    }

    private void reloaded() {
        if (interruptsWanted) {
            shared.port.execute(this::followScan);
        }
        link.reinitialise();
    }

    void report(Consumer<String> lines) {
        StreamException fault = unusable == null ? lastFailure : unusable;
        lines.accept(link.recordName() + ": " + link.address());
        lines.accept("    protocol at " + bound.protocol().location());
        if (fault != null) {
            lines.accept((failing || unusable != null ? "    fails: " : "    last failed: ") + fault.report());
        }
    }
}
