package io.kicker.client.internal;

import io.kicker.channel.Protocol;
import org.jspecify.annotations.Nullable;

/** One channel's search over CA, pvAccess or both, and the answers to it. It belongs to the client's loop. */
final class ChannelSearch {
    private SearchQueue.@Nullable Ticket ca;
    private SearchQueue.@Nullable Ticket pva;
    private @Nullable SearchReply caAnswer;
    private @Nullable SearchReply pvaAnswer;
    private boolean duplicateReported;

    /** Starts afresh. A null protocol stands for both. */
    void start(
            ClientContext context,
            RemoteChannel channel,
            @Nullable Protocol protocol,
            int failedAttempts,
            boolean wasConnected) {
        caAnswer = null;
        pvaAnswer = null;
        duplicateReported = false;
        if (protocol != Protocol.CA) {
            pva = context.protocol(Protocol.PVA).searches().add(channel, failedAttempts, wasConnected);
        }
        if (protocol != Protocol.PVA) {
            ca = context.protocol(Protocol.CA).searches().add(channel, failedAttempts, wasConnected);
        }
    }

    boolean awaits(Protocol protocol) {
        return (protocol == Protocol.CA ? ca : pva) != null;
    }

    /** Says whether the answer was awaited. Another server's answer after the first is reported, once. */
    boolean accept(ProtocolClient client, String name, SearchReply answer) {
        boolean overCa = client.protocol() == Protocol.CA;
        SearchQueue.Ticket ticket = overCa ? ca : pva;
        if (ticket == null) {
            SearchReply first = overCa ? caAnswer : pvaAnswer;
            duplicateReported = duplicateReported || (first != null && client.reportIfTwoServers(name, first, answer));
            return false;
        }
        ticket.answered();
        if (overCa) {
            ca = null;
            caAnswer = answer;
        } else {
            pva = null;
            pvaAnswer = answer;
        }
        return true;
    }

    void hurry() {
        ca = ca == null ? null : ca.hurried();
        pva = pva == null ? null : pva.hurried();
    }

    void stop() {
        if (ca != null) {
            ca.cancel();
        }
        if (pva != null) {
            pva.cancel();
        }
        ca = null;
        pva = null;
    }
}
