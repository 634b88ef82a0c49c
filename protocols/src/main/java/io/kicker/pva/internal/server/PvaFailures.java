package io.kicker.pva.internal.server;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Failure;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.text.Printable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a client is told when an operation fails. A failing channel never costs the client its connection. */
final class PvaFailures {
    static final PvaStatus NO_SUCH_CHANNEL = PvaStatus.error("the channel is not open");
    static final PvaStatus NO_SUCH_REQUEST = PvaStatus.error("the request is not open");

    private static final Logger LOG = LoggerFactory.getLogger(PvaFailures.class);

    private PvaFailures() {}

    static PvaStatus statusOf(Throwable failure) {
        Throwable cause = Failure.cause(failure);
        if (cause instanceof ChannelException || cause instanceof IllegalArgumentException) {
            return PvaStatus.error(cause.getMessage() == null ? "refused" : cause.getMessage());
        }
        report(cause);
        return PvaStatus.error(cause.toString());
    }

    /** Logs a fault in a channel's own code. */
    static void report(Throwable cause) {
        LOG.warn("A channel failed: {}", Printable.of(cause));
        LOG.debug("Where it failed", cause);
    }
}
