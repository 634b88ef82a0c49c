package io.kicker.ioc.device;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Metadata.Range;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The device behind one record. An input record calls {@link #read} each time it is processed, and an output record
 * {@link #write}. A device that answers by itself later overrides {@link #startRead} or {@link #startWrite} instead.
 *
 * <p>Calls come one at a time and may block: they run on a thread that is kept for this kind of device, while the
 * record is active and unlocked. One that throws, or takes longer than {@link #timeout}, puts its own record in an
 * INVALID alarm and affects no other. To raise any other alarm, set it in the sample.
 */
public interface Device extends AutoCloseable {
    /** The result of a transfer that is already complete. */
    CompletionStage<Void> DONE = Channel.DONE;

    /** The {@link #timeout} of a device that has time-outs of its own, and so completes every stage. */
    Duration NO_TIMEOUT = ChronoUnit.FOREVER.getDuration();

    /**
     * Reads a value, of any type that converts to the record's.
     *
     * @param into holds the record's present value and the present time; a record with TSE -2 takes its time and tag
     */
    default void read(Sample into) throws IOException, InterruptedException {
        throw new IOException("this device cannot be read");
    }

    /** Writes a value, which has the type of the record's VAL, or of its RVAL if the device {@link #isRaw is raw}. */
    default void write(Sample value) throws IOException, InterruptedException {
        throw new IOException("this device cannot be written");
    }

    /**
     * Begins a read. The record goes on processing in the thread that completes the stage, so complete it while
     * holding no lock. The stage is cancelled if it times out. Its result may be a {@link Transferred}, and its failure a
     * {@link DeviceException}.
     */
    default CompletionStage<?> startRead(Sample into) throws IOException, InterruptedException {
        read(into);
        return DONE;
    }

    /** Begins a write, as {@link #startRead} begins a read. */
    default CompletionStage<?> startWrite(Sample value) throws IOException, InterruptedException {
        write(value);
        return DONE;
    }

    /** Fills in what an output is set to when the IOC starts, and says whether that is known. */
    default boolean readInitial(Sample into) throws IOException, InterruptedException {
        return false;
    }

    /**
     * Begins to fetch a first value, for an input or an output, once the record has started and after each {@link
     * DeviceLink#reinitialise}. It runs under the record's lock, and must not block.
     *
     * <p>The record takes the value and its alarm without being processed, unless a client has put another meanwhile.
     * Until the stage ends, any processing is put off, so PINI never writes before the value is known.
     *
     * @return null if there is nothing to fetch; otherwise a stage as that of {@link #startRead}
     */
    default @Nullable CompletionStage<?> startInitial(Sample into) {
        return null;
    }

    /** Says that SCAN has become {@code I/O Intr}, or is no longer. It runs under the record's lock, and must not block. */
    default void interruptsWanted(boolean wanted) {}

    /** How many {@linkplain DeviceLink#interrupt(Sample, Transferred) values} may wait. One more drops the oldest. */
    default int interruptQueueSize() {
        return 10;
    }

    /** Says that an input's VAL or RVAL, or a field of a {@link DeviceRecordType}, has been put. It runs under the record's lock, and must not block. */
    default void afterPut(String field) {}

    /**
     * What the device is waiting for at this moment, if anything, in words that follow "waiting for": {@code port L0, which
     * is not connected}. The shell's {@code dbwhy} shows it. It runs under the record's lock, and must not block.
     */
    default Optional<String> waitingFor() {
        return Optional.empty();
    }

    /** Whether values are raw counts or bits, which the record converts to and from its VAL. */
    default boolean isRaw() {
        return false;
    }

    /** The raw counts that stand for EGUL and EGUF, by which a record whose LINR is LINEAR sets its ESLO and EOFF. */
    default Range rawRange() {
        return Range.UNSET;
    }

    /** Promises that transfers return at once, so that they may run in the processing thread, under the record's lock. */
    default boolean neverBlocks() {
        return false;
    }

    /** How long a transfer may take, from when it is called, before the record alarms and the call is interrupted. */
    default Duration timeout() {
        return Duration.ofSeconds(5);
    }

    /** Called when the IOC stops. */
    @Override
    default void close() throws IOException {}
}
