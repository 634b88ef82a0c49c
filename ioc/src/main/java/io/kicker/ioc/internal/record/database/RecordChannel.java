package io.kicker.ioc.internal.record.database;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.Alarms;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.FieldSubscription;
import io.kicker.ioc.internal.record.engine.FieldWriter;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.ioc.internal.record.engine.Presentation;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One field of one record, as a channel. A scalar is read, written and posted without allocating. */
public final class RecordChannel implements Channel {
    private final FieldAddress address;
    private final DbRecord record;
    private final RecordField field;
    private final Protocol protocol;
    private final FieldView view;

    /** Whether values pass to and from the field as they are. */
    private final boolean isPlain;

    private final Description description;
    private final Rights rights;
    private final FieldWriter writer;
    private volatile @Nullable CachedMetadata cached;

    /** Metadata as it was worked out at some revision of the record. */
    private record CachedMetadata(Metadata metadata, int revision, boolean borrowed) {}

    public RecordChannel(FieldAddress address, Protocol protocol) {
        this.address = address;
        this.protocol = protocol;
        record = address.record();
        field = address.field();
        writer = new FieldWriter(address);
        // No lock: what these read is fixed, or is one number of which either the old or the new value will do.
        view = FieldView.of(address, protocol);
        isPlain = view == FieldView.AS_IT_IS && !address.asBytes();
        description = view.describe(address);
        rights = field.isReadOnly(record) ? Rights.READ : Rights.READ_WRITE;
    }

    public FieldAddress address() {
        return address;
    }

    @Override
    public Description describe() {
        return description;
    }

    @Override
    public Rights rights() {
        return rights;
    }

    /** The same object for as long as nothing in it changes. */
    @Override
    public Metadata metadata() {
        CachedMetadata last = cached;
        if (last != null && !last.borrowed() && last.revision() == record.revision()) {
            return last.metadata();
        }
        LockSet held = record.lock();
        try {
            Presentation presentation = record.present(field);
            Metadata fresh = presentation.toMetadata(
                    record.type().common().desc.get(record),
                    address.type().isFloating(),
                    Math.max(0, Metadata.FORMS.indexOf(FieldView.formOf(address))),
                    description.kind() == Kind.ENUM ? field.choices(record) : List.of(),
                    protocol != Protocol.CA);
            Metadata metadata = last != null && fresh.equals(last.metadata()) ? last.metadata() : fresh;
            cached = new CachedMetadata(metadata, record.revision(), presentation.isBorrowed());
            return metadata;
        } finally {
            held.release();
        }
    }

    @Override
    public String label(int index) {
        return record.withLock(() -> field instanceof ChoiceField choice
                ? choice.label(record, index)
                : Conversions.label(index, field.choices(record)));
    }

    @Override
    public boolean isCharacters() {
        return address.asBytes();
    }

    @Override
    public boolean isLink() {
        return field instanceof LinkField && !address.asBytes();
    }

    @Override
    public void read(Sample into) {
        LockSet held = record.lock();
        try {
            readValue(into);
            record.readStatus(into);
        } finally {
            held.release();
        }
    }

    private void readValue(Sample into) {
        if (isPlain) {
            field.read(record, into);
        } else {
            address.read(into);
            view.show(address, into);
        }
    }

    @Override
    public CompletionStage<Void> put(Sample value, Request request) {
        if (value.isStructure()) {
            throw new ChannelException("a field of a record cannot take a structure");
        }
        return writer.put(isPlain ? value : address.decode(view.take(value)), request);
    }

    @Override
    public Optional<String> wouldLose(Sample value) {
        if (!value.isArray()) {
            return value.type() == ScalarType.STRING && !value.isStructure()
                    ? wouldCut(value.getString())
                    : Optional.empty();
        }
        Array array = value.getArray();
        if (array.length() > address.capacity()) {
            return Optional.of(array.length() + " elements do not fit in its " + address.capacity());
        } else if (value.type() == ScalarType.STRING) {
            return array.toStrings().stream()
                    .flatMap(text -> wouldCut(text).stream())
                    .findFirst();
        }
        return address.asBytes() ? wouldCut(EpicsStrings.fromBytes(array)) : Optional.empty();
    }

    private Optional<String> wouldCut(String text) {
        int bytes = EpicsStrings.byteCount(text);
        int room = view.textRoom(address);
        return bytes > room ? Optional.of(bytes + " bytes of text do not fit in its " + room) : Optional.empty();
    }

    @Override
    public CompletionStage<Void> process() {
        return writer.process();
    }

    @Override
    public Subscription monitor(int events, Request request, Subscriber subscriber) {
        return FieldSubscription.start(address, events, this::readValue, subscriber);
    }

    @Override
    public Severity unacknowledged() {
        return Severity.of(numberIn(record.type().common().acks));
    }

    @Override
    public boolean transientsNeedAcknowledging() {
        return numberIn(record.type().common().ackt) != 0;
    }

    private int numberIn(IntField number) {
        return record.withLock(() -> number.getInt(record));
    }

    @Override
    public void acknowledge(Severity severity) {
        record.locked(self -> Alarms.acknowledge(record, severity));
    }

    @Override
    public void setTransientsNeedAcknowledging(boolean needed) {
        record.locked(self -> Alarms.setTransientsNeedAcknowledging(record, needed));
    }

    @Override
    public void close() {
        writer.close();
    }
}
