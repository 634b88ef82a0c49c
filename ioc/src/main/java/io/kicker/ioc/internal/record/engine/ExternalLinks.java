package io.kicker.ioc.internal.record.engine;

/** Makes the links that the engine does not serve itself: CA, CP, CPP and JSON links, and names that are no plain field. */
public interface ExternalLinks {
    /** For a database that stands alone: such links never connect. */
    ExternalLinks NONE = (owner, field, spec) -> new RecordLink(spec);

    /**
     * Makes a link, which is to do nothing to its owner until it is {@linkplain RecordLink#start started}. No lock is held.
     *
     * @throws IllegalArgumentException with the cause, if a JSON link is faulty
     */
    RecordLink open(DbRecord owner, LinkField field, LinkSpec spec);

    /**
     * Checks a JSON link while its file is being loaded.
     *
     * @throws IllegalArgumentException with the cause, if it is faulty
     */
    default void check(LinkField field, LinkSpec spec) {}
}
