package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A field that holds a link, and the transfers through it. One that fails raises an alarm that names the field. */
public final class LinkField extends RecordField {
    private final Slot<RecordLink> slot;
    private final Role role;
    private final String failure;
    private final String completion;
    private boolean failsRecord;
    private @Nullable Step onConnection;
    private @Nullable Function<DbRecord, LinkSpec.Mode> impliedMode;

    /** What a link is for. */
    public enum Role {
        INPUT,
        OUTPUT,
        FORWARD
    }

    LinkField(Fields owner, String name, Role role, FieldTrait... traits) {
        super(name, traits);
        this.role = role;
        slot = owner.slot();
        failure = "field " + name;
        completion = "the write through " + name + " to complete";
    }

    public Role role() {
        return role;
    }

    /** Makes a failure of this link a {@linkplain StepControl#fail failure} of the record's processing. */
    public LinkField failsRecord(boolean is) {
        failsRecord = is;
        return this;
    }

    /** Makes this a field that holds only a PV's name. The record says how that is reached. */
    public LinkField bareName(Function<DbRecord, LinkSpec.Mode> mode) {
        impliedMode = mode;
        return this;
    }

    /** Connects a {@link #bareName} again, once the lock is released, if the record now wants another mode. */
    public void reconsiderMode(DbRecord record) {
        LinkSpec spec = link(record).spec();
        if (!spec.equals(withImpliedMode(record, spec))) {
            record.afterUnlock(() -> {
                RecordLink link = open(record, spec);
                record.locked(self -> {
                    // A client may have named another PV meanwhile.
                    if (link(record).spec().equals(spec)) {
                        replace(record, link);
                    } else {
                        link.close();
                    }
                });
            });
        }
    }

    /** The link's target and options, as they are or will be once it is connected. */
    public LinkSpec spec(DbRecord record) {
        return withImpliedMode(record, link(record).spec());
    }

    private LinkSpec withImpliedMode(DbRecord record, LinkSpec spec) {
        return impliedMode == null || spec.form() != LinkSpec.Form.PV
                ? spec
                : new LinkSpec(spec.form(), spec.target(), impliedMode.apply(record), LinkSpec.Inheritance.NMS);
    }

    /** Says what to do when a link to another IOC connects or is lost. */
    public void onConnection(Step step) {
        onConnection = step;
    }

    /** For a link to call, under the record's lock, when it has connected or is lost. */
    public void connectionChanged(DbRecord record) {
        if (onConnection != null) {
            onConnection.run(record);
        }
    }

    /** Null if the link is empty. */
    private @Nullable RecordLink held(DbRecord record) {
        return record.linked ? slot.get(record) : null;
    }

    public RecordLink link(DbRecord record) {
        RecordLink link = held(record);
        return link == null ? ConstantLink.EMPTY : link;
    }

    boolean isEmpty(DbRecord record) {
        return held(record) == null;
    }

    public boolean isConstant(DbRecord record) {
        RecordLink link = held(record);
        return link == null || link.isConstant();
    }

    /** Sets a field from this link if it is a constant that suits, and says whether it did. */
    public boolean loadConstant(DbRecord record, RecordField into) {
        RecordLink link = held(record);
        if (link == null || !link.isConstant()) {
            return false;
        }
        var value = new Sample();
        try {
            if (link.load(value, into.type(record))) {
                into.adopt(record, asElements(record, value, into));
                return true;
            }
        } catch (ChannelException e) {
            LoggerFactory.getLogger(LinkField.class).warn("{}.{} is ignored: {}", record, this, e.getMessage());
        }
        return false;
    }

    /** A constant string fills an array of characters with its bytes. */
    private Sample asElements(DbRecord record, Sample constant, RecordField into) {
        boolean oneString = constant.isArray()
                && constant.type() == ScalarType.STRING
                && constant.getArray().length() == 1;
        if (oneString && into instanceof ArrayField && EpicsStrings.isCharacter(into.type(record))) {
            return constant.setArray(EpicsStrings.toBytes(constant.getArray().getString(0)));
        }
        return constant;
    }

    /**
     * Comes before a read. If it gives false, the step must return at once and without other effects: the link's target
     * is then processed, and the step is run again.
     */
    public boolean ready(DbRecord record) {
        RecordLink link = held(record);
        if (link == null || link.spec().mode() != LinkSpec.Mode.PP || record.processor.isRepeating()) {
            return true;
        }
        FieldAddress target = link.local();
        if (target == null || !target.record().isPassive()) {
            return true;
        }
        record.processor.call(target.record());
        record.processor.useLink(this);
        record.processor.repeatStep();
        return false;
    }

    /** Reads into a field, and says whether that worked. A constant link leaves the field alone, and works. */
    public boolean read(DbRecord record, RecordField into) {
        return tryRead(record, into) || fail(record);
    }

    /** As {@link #read}, but a failure raises no alarm. */
    public boolean tryRead(DbRecord record, RecordField into) {
        RecordLink link = held(record);
        if (link == null || link.isConstant()) {
            return true;
        }
        try {
            Sample value = receive(record, link, into.readsText(record, link.type()));
            if (value != null) {
                into.adopt(record, value);
            }
            return value != null;
        } catch (ChannelException unconvertible) {
            return false;
        }
    }

    /**
     * Reads a link that is no constant into the record's scratch sample; null if that failed.
     *
     * @param wanted the type of the value, or of its elements
     * @param capacity the most elements to give, or 0 for a scalar
     */
    public @Nullable Sample fetch(DbRecord record, ScalarType wanted, int capacity) {
        try {
            Sample value = receive(record, link(record), wanted == ScalarType.STRING);
            if (value != null) {
                return capacity == 0
                        ? Conversions.toScalar(value, wanted, 0)
                        : value.setArray(Conversions.toArray(value, wanted, capacity, 0));
            }
        } catch (ChannelException unconvertible) {
            // The alarm says which link it was.
        }
        fail(record);
        return null;
    }

    private static @Nullable Sample receive(DbRecord record, RecordLink link, boolean asText) {
        if (record.processor.takeCalleeFailure()) {
            return null;
        }
        Sample value = record.scratch();
        return link.read(record, value, asText) ? value : null;
    }

    /** Writes a field's value, and says whether that worked. The target is processed when the step returns. */
    public boolean write(DbRecord record, RecordField from) {
        RecordLink link = held(record);
        if (link == null || link.isConstant()) {
            return true;
        }
        Sample value = record.scratch();
        from.offer(record, value, link.type());
        return write(record, value);
    }

    public boolean write(DbRecord record, Sample value) {
        RecordLink link = link(record);
        record.processor.useLink(this);
        try {
            if (link.isConstant() || link.write(record, value)) {
                return true;
            }
        } catch (ChannelException refused) {
            // The alarm says which link it was.
        }
        record.engine().failedLinkWrites(link.isConnected()).increment();
        return fail(record);
    }

    /** Writes, and has the record wait until the other IOC has finished, if the link leads to one. */
    public void writeAndWait(DbRecord record, RecordField from) {
        Sample value = record.scratch();
        from.offer(record, value, link(record).type());
        writeAndWait(record, value);
    }

    public void writeAndWait(DbRecord record, Sample value) {
        CompletionStage<?> done = link(record).writeAndWait(record, value);
        if (done == null) {
            write(record, value);
            return;
        }
        record.processor.suspend();
        record.processor.awaited = completion;
        record.afterUnlock(() -> done.whenComplete((result, error) -> record.locked(self -> {
            if (error != null) {
                fail(record);
            }
            record.resume();
        })));
    }

    /** The step of a forward link. */
    public void forward(DbRecord record) {
        RecordLink link = held(record);
        if (link != null) {
            record.processor.useLink(this);
            link.forward(record);
        }
    }

    void targetFailed(DbRecord record) {
        if (role == Role.OUTPUT) {
            fail(record);
        }
    }

    private boolean fail(DbRecord record) {
        record.raise(Condition.LINK, Severity.INVALID, failure);
        if (failsRecord) {
            record.processor.fail();
        }
        return false;
    }

    @Override
    public ScalarType type(DbRecord record) {
        return ScalarType.STRING;
    }

    @Override
    public int textSize(DbRecord record) {
        return LinkSpec.LONGEST + 1;
    }

    @Override
    public void read(DbRecord record, Sample into) {
        LinkSpec spec = link(record).spec();
        into.setString(impliedMode == null ? spec.toText(role) : spec.target());
    }

    /** Changing a link may merge lock sets, which cannot be done under a lock, and so not by another link. */
    @Override
    public void store(DbRecord record, Sample value) {
        throw new ChannelException("only a client can change a link");
    }

    @Override
    public void load(DbRecord record, String text) {
        LinkSpec spec = LinkSpec.parse(text, role);
        RecordLink constant = ConstantLink.of(spec, record.engine().settings());
        if (constant == null && spec.form() == LinkSpec.Form.JSON) {
            record.engine().externalLinks().check(this, spec);
        }
        set(record, constant == null ? new RecordLink(spec) : constant);
    }

    private void set(DbRecord record, RecordLink link) {
        slot.set(record, link == ConstantLink.EMPTY ? null : link);
        record.linked |= link != ConstantLink.EMPTY;
    }

    /** Connects a link that a file gave. */
    void resolve(DbRecord record) {
        RecordLink loaded = link(record);
        if (loaded.isConstant() || isDeviceAddress(record)) {
            return;
        }
        try {
            set(record, open(record, loaded.spec()));
        } catch (IllegalArgumentException e) {
            LoggerFactory.getLogger(LinkField.class).warn("{}.{} is ignored: {}", record, this, e.getMessage());
            set(record, ConstantLink.EMPTY);
        }
    }

    private boolean isDeviceAddress(DbRecord record) {
        return record.driver() != null && this == record.type().deviceLink();
    }

    private RecordLink open(DbRecord record, LinkSpec written) {
        LinkSpec spec = withImpliedMode(record, written);
        if (spec.form() == LinkSpec.Form.HARDWARE) {
            throw new IllegalArgumentException(spec.target() + " is a device's address, but this link has no device");
        }
        RecordLink constant = ConstantLink.of(spec, record.engine().settings());
        if (constant != null) {
            return constant;
        }
        Engine engine = record.engine();

        FieldAddress target = spec.mayBeLocal() ? engine.directory().address(spec.pvName()) : null;
        if (target == null) {
            return engine.externalLinks().open(record, this, spec);
        }
        LockSet.join(record, target.record());
        return new DatabaseLink(spec, target);
    }

    /** A client's put. The caller holds no lock. */
    void change(DbRecord record, Sample value) {
        boolean isText = value.type() == ScalarType.STRING;
        if (is(FieldTrait.READ_ONLY) || isDeviceAddress(record)) {
            throw new ChannelException(record + "." + this + " cannot be changed while the IOC runs");
        } else if (!isText && !EpicsStrings.isCharacter(value.type())) {
            throw new ChannelException("a link must be written as text");
        }
        String text = isText
                ? Conversions.toText(value, 0)
                : EpicsStrings.fromBytes(Conversions.toArray(value, ScalarType.BYTE, LinkSpec.LONGEST + 1, 0));
        if (text.length() > LinkSpec.LONGEST) {
            throw new ChannelException("a link holds at most " + LinkSpec.LONGEST + " characters");
        }
        record.locked(self -> FieldWriter.checkEnabled(record, this));
        RecordLink link;
        try {
            link = open(record, LinkSpec.parse(text, role));
        } catch (IllegalArgumentException e) {
            throw new ChannelException(String.valueOf(e.getMessage()), e);
        }
        record.locked(self -> replace(record, link));
    }

    private void replace(DbRecord record, RecordLink link) {
        link(record).close();
        set(record, link);
        if (afterPut != null) {
            afterPut.run(record);
        }
        record.post(this, DbRecord.CHANGED);
        link.start();
    }
}
