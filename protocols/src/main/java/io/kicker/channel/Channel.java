package io.kicker.channel;

import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.internal.Assignment;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/**
 * One caller's access to one PV. Both servers serve from this interface, and links, the inputs of access rules and
 * gathers reach PVs through it, in this IOC or another. A wrapper extends {@link ForwardingChannel}.
 *
 * <p>Methods are called on network threads and must not block: slow work returns a stage, and completes it later
 * from any thread. Work that is finished at once returns {@link #DONE}, which lets the server answer without
 * allocating. A refusal is a {@link ChannelException}, thrown or in the stage. The servers check {@link #rights}
 * before each operation, and so must any other code that acts for a caller.
 */
public interface Channel extends AutoCloseable {
    /** The result of an operation that is already complete. */
    CompletionStage<Void> DONE = CompletableFuture.completedStage(null);

    Description describe();

    /** How the PV is reached: over the network, or {@link Protocol#LOCAL} if it is in this process. */
    default Protocol protocol() {
        return Protocol.LOCAL;
    }

    /** Whether the PV can be reached at this moment. While it cannot, the caller has no rights. */
    default boolean isConnected() {
        return true;
    }

    /** The caller's rights at this moment. */
    default Rights rights() {
        return Rights.READ_WRITE;
    }

    /** The present metadata of a plain channel. A structure carries its own. */
    default Metadata metadata() {
        return Metadata.NONE;
    }

    /** The first half of a get. A channel whose value lives elsewhere fetches it here. */
    default CompletionStage<Void> refresh(Request request) {
        return DONE;
    }

    /** The second half of a get: fills in the value, in the described type, with the alarm and time that go with it. */
    default void read(Sample into) {
        throw new ChannelException("this channel cannot be read");
    }

    /**
     * Writes a value. The sample is reused after the call returns.
     *
     * <p>A plain channel is given whatever scalar or array the client sent, and converts it. A structure is given
     * a value of its own type, of which only {@link Sample#changes} count.
     *
     * @return complete once the value is stored or, if the request {@linkplain Request#blocks blocks}, once the
     *     processing that it started has ended
     */
    default CompletionStage<Void> put(Sample value, Request request) {
        throw new ChannelException("this channel cannot be written");
    }

    /**
     * Makes a {@link #put} of a Java value, whatever the channel's shape. An enum takes its label or its index.
     *
     * @param value the new {@code value}, or a map from the paths of fields to their new values
     * @throws IllegalArgumentException if it does not suit the channel
     */
    default CompletionStage<Void> assign(Object value, Request request) {
        var sample = new Sample();
        if (!(describe().type() instanceof StructureType type)) {
            Object plain = value instanceof Map<?, ?> fields ? fields.get("value") : value;
            if (plain == null || plain instanceof Structure) {
                throw new IllegalArgumentException("it has only a plain value to write");
            }
            return put(sample.setValue(plain), request);
        }
        Assignment assignment = Assignment.withoutLabels(type.defaultValue(), value);
        if (assignment == null) {
            read(sample);
            assignment = Assignment.of(sample.getStructure(), value);
        }
        return put(sample.setStructure(assignment.content(), assignment.changes()), request);
    }

    /** Says what a {@link #put} of this value would cut or ignore, if anything. It changes nothing. */
    default Optional<String> wouldLose(Sample value) {
        return Optional.empty();
    }

    /** Processes the record behind the channel, and completes when that has ended. */
    default CompletionStage<Void> process() {
        throw new ChannelException("this channel cannot be processed");
    }

    /**
     * Subscribes to the present value, with all {@link Events} set, and then to each change of the kinds asked for.
     * The first update may come before this returns.
     */
    default Subscription monitor(int events, Request request, Subscriber subscriber) {
        throw new ChannelException("this channel cannot be monitored");
    }

    /** A remote procedure call. It needs the right to read; a call that changes something checks for more itself. */
    default CompletionStage<Structure> call(Structure argument) {
        throw new ChannelException("this channel takes no calls");
    }

    /**
     * Logs something that is done on this channel's authority but not through it, if its writes are trapped.
     *
     * @return what is to be given the cause if the action fails, even after the channel has been closed
     */
    default Consumer<String> logAction(String action) {
        return cause -> {};
    }

    /** The text of an enum's index. Base's records have texts of their own for an index beyond their choices. */
    default String label(int index) {
        List<String> choices = metadata().choices();
        return index >= 0 && index < choices.size() ? choices.get(index) : Integer.toString(index);
    }

    /** Whether its array holds a string's characters, so that any part that is read must end in a NUL. */
    default boolean isCharacters() {
        return false;
    }

    /** Whether it is a link's text. Other IOCs' links subscribe to such a field as a double, and expect NaN. */
    default boolean isLink() {
        return false;
    }

    /** The capacity before any filter, which is the most that a Channel Access client gets if it names no count. */
    default int fieldCapacity() {
        return describe().capacity();
    }

    /** The worst severity that nobody has acknowledged (ACKS). */
    default Severity unacknowledged() {
        return Severity.NO_ALARM;
    }

    /** Whether an alarm that has passed still needs acknowledging (ACKT). */
    default boolean transientsNeedAcknowledging() {
        return false;
    }

    /** Acknowledges alarms up to a severity. */
    default void acknowledge(Severity severity) {
        throw new ChannelException("this channel has no alarm to acknowledge");
    }

    default void setTransientsNeedAcknowledging(boolean needed) {
        throw new ChannelException("this channel has no alarm to acknowledge");
    }

    /** Releases the channel. Its subscriptions have been closed by then. */
    @Override
    default void close() {}

    /** Hears what happens to an open channel, on any thread, and perhaps under the record's lock. */
    interface Listener {
        /** For callers that close the channel straight after using it. */
        Listener NONE = new Listener() {};

        /** The rights may have changed, as they also do when the PV connects or disconnects. */
        default void rightsChanged() {}

        /** The PV has gone away. The channel must still be closed. */
        default void removed() {}
    }

    /** Receives updates one at a time, on the thread that made the change and under the record's lock. */
    interface Subscriber {
        /** Copies what it needs from the sample, which is reused, and returns without blocking. */
        void update(Sample sample);

        /** A PV of another server is lost, or refuses the monitor. The last value is stale until the next update. */
        default void interrupted(Failure reason) {}
    }

    /** A running monitor. */
    interface Subscription extends AutoCloseable {
        /** No update arrives after this returns. */
        @Override
        void close();
    }
}
