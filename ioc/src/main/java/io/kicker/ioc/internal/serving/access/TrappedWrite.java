package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.shared.output.Line;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.ScalarType;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One trapped write on its way to the log. It is used again, so that trapping a scalar allocates nothing. */
final class TrappedWrite implements Line {
    private static final int OWN_BYTES = 320;

    private final TrapPrefix prefix;
    private final Consumer<TrappedWrite> pool;
    private final AtomicInteger holders = new AtomicInteger();
    private final Kept old = new Kept();
    private final Kept wanted = new Kept();
    private @Nullable GuardedChannel channel;
    private long time;
    private @Nullable String action;
    private @Nullable String refusal;

    private long bytes;

    /** A scalar as it is, and anything larger as its text, so that a queue of them holds on to little. */
    private static final class Kept {
        final Sample sample = new Sample();

        @Nullable
        String text;

        void keep(ChangeSet fields, boolean characters) {
            if (sample.isStructure()) {
                text = LoggedValue.of(sample.getStructure(), fields);
            } else if (sample.isArray()) {
                boolean spelled = characters && EpicsStrings.isCharacter(sample.type());
                text = LoggedValue.of(spelled ? EpicsStrings.fromBytes(sample.getArray()) : sample.getArray());
            } else if (sample.type() == ScalarType.STRING && sample.getString().length() > LoggedValue.CHARACTERS) {
                text = LoggedValue.of(sample.getString());
            } else {
                text = null;
                return;
            }
            sample.clear();
        }

        int characters() {
            if (text != null) {
                return text.length();
            }
            return sample.type() == ScalarType.STRING ? sample.getString().length() : 0;
        }

        void appendTo(StringBuilder line) {
            if (text != null) {
                line.append(text);
            } else if (sample.type() == ScalarType.STRING) {
                LoggedValue.quote(sample.getString(), line);
            } else if (sample.type() == ScalarType.ULONG) {
                line.append(Long.toUnsignedString(sample.getLong()));
            } else if (sample.type() == ScalarType.DOUBLE) {
                line.append(sample.getDouble());
            } else {
                line.append(sample.value());
            }
        }
    }

    TrappedWrite(TrapPrefix prefix, Consumer<TrappedWrite> pool) {
        this.prefix = prefix;
        this.pool = pool;
    }

    /** The caller holds it until it calls {@link #release}. */
    void begin(GuardedChannel written, long epochNanos) {
        holders.set(1);
        channel = written;
        time = epochNanos;
        action = null;
        old.text = "unknown";
        wanted.text = "unknown";
    }

    /** Keeps the value that is sent, and the one that a channel has before it, if there is one to ask. */
    void write(@Nullable Channel before, Sample value) {
        boolean characters = before != null && before.isCharacters();
        wanted.sample.copyFrom(value);
        wanted.keep(value.changes(), characters);
        if (before != null) {
            before.read(old.sample);
            old.keep(value.changes(), characters);
        }
    }

    void action(String what) {
        action = what;
    }

    void end(@Nullable String failure) {
        refusal = failure == null ? null : cut(failure);
        int texts = (action == null ? 0 : action.length()) + (refusal == null ? 0 : refusal.length());
        bytes = OWN_BYTES + 2L * (old.characters() + wanted.characters() + texts);
    }

    private static String cut(String failure) {
        return failure.substring(0, Math.min(failure.length(), LoggedValue.CHARACTERS + 1));
    }

    /** The same line again, with the cause of a later failure. */
    Line failed(String failure) {
        var line = new StringBuilder();
        appendTo(line);
        LoggedValue.quote(cut(failure), line.append(" failed="));
        return new Line.Text(line.toString());
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void retain() {
        holders.incrementAndGet();
    }

    @Override
    public void release() {
        if (holders.decrementAndGet() == 0) {
            channel = null;
            pool.accept(this);
        }
    }

    @Override
    public void appendTo(StringBuilder line) {
        GuardedChannel written = Objects.requireNonNull(channel);
        line.append(prefix.of(time, written.caller));
        LoggedValue.quote(written.name(), line);
        if (!written.fieldName().isEmpty()) {
            line.setCharAt(line.length() - 1, '.');
            line.append(written.fieldName()).append('"');
        }
        if (action != null) {
            LoggedValue.quote(action, line.append(" action="));
        } else {
            old.appendTo(line.append(" old="));
            wanted.appendTo(line.append(" new="));
        }
        if (refusal != null) {
            LoggedValue.quote(refusal, line.append(" failed="));
        }
    }
}
