package io.kicker.ioc.internal.record.overlay;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.FieldSubscription;
import io.kicker.ioc.internal.record.engine.RecordDevice;
import io.kicker.ioc.internal.record.engine.Scans;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Keeps a field at its rule's {@link Signal}. An input with a device still asks that, at its own SCAN, so that a port's
 * faults show; but it is given the signal in place of the answer. Any other field is written to.
 */
final class Follower {
    private static final double SECONDS_BETWEEN_UPDATES = 0.1;

    private final Rule rule;
    private final DbRecord record;
    private final Signal signal;
    private volatile boolean started;
    private boolean sourcesDefined = true;

    // Under the record's lock.
    private boolean isRead;
    private boolean updatePending;
    private boolean warned;
    private @Nullable Object shown;

    Follower(Rule rule) {
        this.rule = rule;
        record = rule.target().record();
        signal = new Signal(rule, record.engine().clock());
    }

    void start() {
        for (int i = 0; i < rule.sources().size(); i++) {
            int index = i;
            FieldAddress source = rule.sources().get(i);
            FieldSubscription.start(source, Events.ALL, readerOf(source), value -> changed(index, source, value));
        }
        signal.begin(sourcesDefined);
        started = true;
        record.locked(self -> {
            RecordDevice driver = record.driver();
            isRead = Rule.isValue(rule.target())
                    && driver != null
                    && driver.replaceReadings(() -> signal.read().value());
        });
        update();
    }

    /** Text that follows an enumeration takes its label. */
    private Consumer<Sample> readerOf(FieldAddress source) {
        boolean wantsLabel = source.kind() == Kind.ENUM && rule.target().type() == ScalarType.STRING;
        return wantsLabel ? into -> into.setString(source.text()) : source::read;
    }

    /** Under the source's lock. A set-point whose write has failed is INVALID, and has moved nothing. */
    private void changed(int index, FieldAddress source, Sample value) {
        boolean valid = !Rule.isValue(source) || value.alarm().severity() != Severity.INVALID;
        if (!started) {
            sourcesDefined &= valid;
            signal.update(index, value);
        } else if (valid) {
            signal.update(index, value);
            source.record().afterUnlock(this::update);
        }
    }

    private void update() {
        record.locked(self -> {
            if (signal.varies() && !updatePending) {
                updatePending = true;
                record.after(SECONDS_BETWEEN_UPDATES, () -> {
                    record.locked(same -> updatePending = false);
                    update();
                });
            }
            if (!isRead || record.type().common().scan.get(record) == Scans.INTERRUPT) {
                show(signal.read());
            }
        });
    }

    /** Only a change is shown, so fields that follow each other come to rest. */
    private void show(Sample value) {
        if (value.value().equals(shown)) {
            return;
        }
        shown = value.value();
        try {
            if (!isRead) {
                rule.put(value);
            } else if (record.engine().scans().isRunning()) {
                record.processWhenFree();
            }
        } catch (ChannelException e) {
            if (!warned) {
                LoggerFactory.getLogger(Follower.class).warn("{} cannot follow: {}", rule.name(), e.getMessage());
            }
            warned = true;
        }
    }
}
