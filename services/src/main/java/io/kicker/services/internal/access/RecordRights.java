package io.kicker.services.internal.access;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Source;

/** Decides who is told a record's description and info tags. */
public final class RecordRights {
    private RecordRights() {}

    /** A rule of level 0 may allow VAL and no other field, so the right to read DESC is what counts. */
    public static boolean mayRead(Source channels, String name, Caller caller) {
        String field = name + ".DESC";
        try (Channel channel = channels.open(channels.has(field) ? field : name, caller, Channel.Listener.NONE)) {
            return channel != null && channel.rights().canRead();
        } catch (ChannelException | IllegalArgumentException refused) {
            return false;
        }
    }
}
