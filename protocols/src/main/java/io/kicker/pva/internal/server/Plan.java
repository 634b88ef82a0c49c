package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.pva.internal.wire.MessageReader;
import io.kicker.pva.internal.wire.MessageWriter;
import io.kicker.pvdata.ChangeSet;

/** Carries the fields that one request selected between a {@link Sample} and the wire, each time after a bit set. */
interface Plan {
    void writeAll(MessageWriter out, Sample sample, Channel channel);

    /** Writes what an update changed, and says whether that is anything. */
    boolean writeChanges(MessageWriter out, Sample update, Channel channel);

    /** Writes the bit set of what changed more than once. */
    void writeOverrun(MessageWriter out, int events, ChangeSet fields);

    /** Reads a put, and says whether it holds anything to give the channel. */
    boolean readPut(MessageReader in, Sample into);
}
