package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.TrappedPut;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** The plug-ins that log trapped puts. Without any, a put costs nothing here. */
final class PutListeners {
    private final List<Consumer<TrappedPut>> listeners = new CopyOnWriteArrayList<>();

    void add(Consumer<TrappedPut> listener) {
        listeners.add(listener);
    }

    boolean isEmpty() {
        return listeners.isEmpty();
    }

    void tell(TrappedPut put) {
        for (Consumer<TrappedPut> listener : listeners) {
            try {
                listener.accept(put);
            } catch (RuntimeException e) {
                // The value has been written, so the put must not seem to fail.
                LoggerFactory.getLogger(PutListeners.class).warn("A log of puts failed", e);
            }
        }
    }

    /** The plain value of what a put has changed in a sample. */
    static Sample plain(Sample sample, ChangeSet changes) {
        if (!sample.isStructure()) {
            return new Sample().copyFrom(sample);
        }
        Structure whole = sample.getStructure();
        if (whole.has("value") && (changes.has(0) || changes.equals(ChangeSet.of(whole.type(), "value")))) {
            Object value = whole.get("value");
            if (value instanceof Number
                    || value instanceof String
                    || (value instanceof Array array && array.elementType() instanceof ScalarType)) {
                return new Sample().setValue(value);
            }
        }
        return new Sample().setString(LoggedValue.of(whole, changes));
    }
}
