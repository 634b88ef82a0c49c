package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * What one link field of one record is connected to. Its methods are called under that record's lock, and must not
 * block. This class is the link to nothing, on which every transfer fails; each kind of link overrides what it can do.
 */
public class RecordLink {
    private final LinkSpec spec;

    public RecordLink(LinkSpec spec) {
        this.spec = spec;
    }

    public final LinkSpec spec() {
        return spec;
    }

    /** Whether the link gives a value once, at the start, and is ignored in processing. */
    public boolean isConstant() {
        return false;
    }

    public boolean isConnected() {
        return false;
    }

    /** The field at the other end, if it is in this database and shares the owner's lock. */
    public @Nullable FieldAddress local() {
        return null;
    }

    /** The type of the target's value or elements. */
    public ScalarType type() {
        return ScalarType.DOUBLE;
    }

    /** The most elements that the target holds; 0 if that is not known. */
    public int capacity() {
        return 0;
    }

    public @Nullable Metadata metadata() {
        return null;
    }

    /** Fills in a constant, in a form that converts to the given type, and says whether there is one. */
    public boolean load(Sample into, ScalarType wanted) {
        return false;
    }

    /**
     * Fills in the target's value and time, raises in the owner what it inherits of the alarm, and says whether that
     * worked.
     *
     * @param asText whether the value must be strings, so an enumeration's label or a number with its own precision
     */
    public boolean read(DbRecord owner, Sample into, boolean asText) {
        return false;
    }

    /** Fills in the target's time alone, and says whether that worked. */
    public boolean readTime(Sample into) {
        return false;
    }

    /** Writes a value, or queues it, and says whether that worked. The sample is reused afterwards. */
    public boolean write(DbRecord owner, Sample value) {
        return false;
    }

    /** Writes with completion, if this kind of link can at this moment. If not, it does nothing and gives null. */
    public @Nullable CompletionStage<?> writeAndWait(DbRecord owner, Sample value) {
        return null;
    }

    /** Processes the target of a forward link. */
    public void forward(DbRecord owner) {}

    /** Says that the owner is ready, so that a link which processes it may begin to. */
    public void start() {}

    /** Says that the link has been replaced, or the database closed. */
    public void close() {}
}
