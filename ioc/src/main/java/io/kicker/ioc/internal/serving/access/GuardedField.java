package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Caller;
import io.kicker.channel.Sample;
import io.kicker.client.Listener;
import io.kicker.ioc.internal.record.database.RecordChannel;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.pvdata.Request;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A guarded field of a record. It is in the record's ASG, and has a level of its own. */
final class GuardedField extends GuardedChannel {
    // The record's other guarded channels, as the verdict cache links them.
    @Nullable
    GuardedField older;

    @Nullable
    GuardedField newer;

    private final String openedAs;

    GuardedField(GuardedSource source, RecordChannel channel, String openedAs, Caller caller, Listener listener) {
        super(source, channel, channel.address().owner().name(), caller, listener);
        // Most clients use the record's own name, whose text is then not kept twice.
        this.openedAs = openedAs.equals(name()) ? name() : openedAs;
    }

    @Override
    String openedAs() {
        return openedAs;
    }

    private RecordChannel field() {
        return (RecordChannel) delegate;
    }

    RecordView record() {
        return field().address().owner();
    }

    /** It needs no lock of the record's, since a put to the field is followed by {@link VerdictCache#regroup}. */
    @Override
    String group(AccessRules rules) {
        return groupOf(record());
    }

    static String groupOf(RecordView record) {
        return record.peek(record.type().common().asg);
    }

    @Override
    int level() {
        return levelOf(field().address().field());
    }

    static int levelOf(RecordField field) {
        return field.is(FieldTrait.OPERATOR) ? 0 : 1;
    }

    @Override
    String fieldName() {
        return field().address().field().name();
    }

    /** Under the lock, so that the old value is the one that this put replaces. A link takes its locks itself. */
    @Override
    CompletionStage<Void> trappedPut(Sample value, Request request) {
        if (field().address().field() instanceof LinkField) {
            return super.trappedPut(value, request);
        }
        LockSet held = record().lock();
        try {
            return super.trappedPut(value, request);
        } finally {
            held.release();
        }
    }
}
