package io.kicker.pva.internal.server;

import io.kicker.channel.ChannelException;
import io.kicker.network.internal.Printable;
import io.kicker.pva.internal.wire.Status;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a client is told when an operation fails. A failing channel never costs the client its connection. */
final class Failures {
    static final Status NO_SUCH_CHANNEL = Status.error("the channel is not open");
    static final Status NO_SUCH_REQUEST = Status.error("the request is not open");

    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    static Status statusOf(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        if (cause instanceof ChannelException || cause instanceof IllegalArgumentException) {
            return Status.error(cause.getMessage() == null ? "refused" : cause.getMessage());
        }
        report(cause);
        return Status.error(cause.toString());
    }

    /** Logs a fault in a channel's own code. */
    static void report(Throwable cause) {
        LOG.warn("A channel failed: {}", Printable.of(cause));
        LOG.debug("Where it failed", cause);
    }
}
