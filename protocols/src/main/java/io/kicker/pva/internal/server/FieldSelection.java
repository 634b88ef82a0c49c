package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pvdata.ChangeSet;

/** Carries the fields that one request selected between a {@link Sample} and the wire, each time after a bit set. */
interface FieldSelection {
    void writeAll(MessageWriter out, Sample sample, Channel channel);

    /** Writes what an update changed, and says whether that is anything. */
    boolean writeChanges(MessageWriter out, Sample update, Channel channel);

    /** Writes the bit set of what changed more than once. */
    void writeOverrun(MessageWriter out, int events, ChangeSet fields);

    Put readPut(MessageReader in, Sample into);

    /** Whether a put holds anything to give the channel, and whether it also names fields that cannot be given. */
    record Put(boolean hasValue, boolean hasOthers) {
        static final Put VALUE = new Put(true, false);
    }
}
