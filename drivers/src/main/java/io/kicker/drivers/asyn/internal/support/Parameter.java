package io.kicker.drivers.asyn.internal.support;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.port.PortView;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata.Range;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One value of a port, as one record uses it. The methods may be called under that record's lock, and must not block.
 * Stages are completed with no lock held, and fail with a {@link DeviceException}.
 */
public interface Parameter {
    /** The instrument has understood and said no, so it is not asked again for a first value. */
    final class Refusal extends DeviceException {
        private static final long serialVersionUID = 1;

        public Refusal(Condition condition, String message) {
            super(condition, message);
        }
    }

    PortView port();

    /** Fills in the value. If it is already known, the result is {@link Device#DONE}. */
    CompletionStage<?> read(Sample into) throws DeviceException;

    /** Writes a value. If only part of it fits, the sample is given an alarm. */
    CompletionStage<?> write(Sample value) throws DeviceException;

    /** Why nothing can be written; null if something can. */
    default @Nullable String whyReadOnly() {
        return null;
    }

    /** Sends the sample's text, and replaces it with the reply. */
    default CompletionStage<?> writeRead(Sample text) throws DeviceException {
        throw new DeviceException(Condition.READ, "the port takes no commands");
    }

    /** Whether {@link #read} gives the setting that an output should start from. */
    boolean hasFirstValue();

    /** Whether a listener would ever hear anything. */
    boolean interrupts();

    /**
     * Sets the one listener, or removes it. It is called with no lock held, and may change the sample but not keep it. A
     * sample that is INVALID has no value.
     */
    void listen(@Nullable Consumer<Sample> listener);

    default boolean isSimulated() {
        return false;
    }

    /** Has a {@linkplain #isSimulated simulated} instrument show this value from now on. */
    default void simulate(Sample value) throws DeviceException {}

    /** The counts that stand for EGUL and EGUF, if the link gives no number of bits. */
    default Range bounds() {
        return Range.UNSET;
    }
}
