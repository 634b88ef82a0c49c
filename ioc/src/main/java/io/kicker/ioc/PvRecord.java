package io.kicker.ioc;

import io.kicker.pvdata.Structure;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A record that holds a pvData structure of any type. pvAccess clients see all of it. Channel Access clients see its
 * {@code value} field, if that is a scalar, an enum or an array of scalars.
 *
 * <pre>{@code
 * PvRecord counter = PvRecord.builder("counter", NormativeTypes.scalar(ScalarType.INT).defaultValue())
 *         .onProcess(present -> present.with("value", present.getInt("value") + 1))
 *         .build();
 * ioc.add(counter);
 * }</pre>
 *
 * <p>A put processes the record unless its request says {@code process=false}. Processing and {@link #update} set a
 * {@code timeStamp} field to the time, unless they were given a stamp.
 */
public final class PvRecord {
    final PvRecordState state;

    private PvRecord(Definition definition, Structure initial) {
        state = new PvRecordState(definition, initial);
    }

    /** Starts a record, whose type is for good that of its initial value. */
    public static Builder builder(String name, Structure initial) {
        return new Builder(name, initial);
    }

    public String name() {
        return state.definition().name();
    }

    public Structure value() {
        return state.value();
    }

    /**
     * Changes the value and tells subscribers, without running the process step. The function is called under the
     * record's lock, so it must be quick.
     */
    public void update(UnaryOperator<Structure> change) {
        state.update(change);
    }

    /**
     * Processes the record. Requests that arrive while its step is running share one further run.
     *
     * @throws IllegalStateException if the record is in no IOC
     */
    public CompletionStage<Void> process() {
        return state.process();
    }

    record Definition(
            String name,
            @Nullable ProcessStep step,
            @Nullable UnaryOperator<Structure> procedure,
            @Nullable Duration scanPeriod,
            int capacity,
            boolean readOnly) {}

    /** A record's settings. */
    public static final class Builder {
        private static final Duration SHORTEST_PERIOD = Duration.ofMillis(1);
        private static final Duration LONGEST_PERIOD = Duration.ofDays(366);

        private final String name;
        private final Structure initial;
        private @Nullable ProcessStep step;
        private @Nullable UnaryOperator<Structure> procedure;
        private @Nullable Duration scanPeriod;
        private int capacity = 1;
        private boolean readOnly;

        private Builder(String name, Structure initial) {
            if (name.isEmpty() || name.chars().anyMatch(c -> c <= ' ' || c == '"')) {
                throw new IllegalArgumentException("a record's name must not be empty, or hold blanks or quotes");
            }
            this.name = name;
            this.initial = initial;
        }

        public Builder onProcess(ProcessStep value) {
            step = value;
            return this;
        }

        /** Answers remote procedure calls, which count as writes. The function may block, and may run concurrently. */
        public Builder onCall(UnaryOperator<Structure> value) {
            procedure = value;
            return this;
        }

        /** Processes the record periodically, from a thousand times a second to once a year. */
        public Builder scan(Duration period) {
            if (period.compareTo(SHORTEST_PERIOD) < 0 || period.compareTo(LONGEST_PERIOD) > 0) {
                throw new IllegalArgumentException("a scan period must be at least 1 ms, and at most a year");
            }
            scanPeriod = period;
            return this;
        }

        /**
         * The most elements that {@code value} is expected to have. Channel Access fixes an array's size when a client
         * connects: at this, or at the array's length by then if that is more.
         */
        public Builder capacity(int elements) {
            if (elements < 1) {
                throw new IllegalArgumentException("a capacity must be at least 1");
            }
            capacity = elements;
            return this;
        }

        /** Refuses clients' puts, calls and requests to process. */
        public Builder readOnly() {
            readOnly = true;
            return this;
        }

        public PvRecord build() {
            return new PvRecord(new Definition(name, step, procedure, scanPeriod, capacity, readOnly), initial);
        }
    }
}
