package io.kicker.services.finder.internal.rest;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.ioc.http.WebRequest;
import io.kicker.ioc.http.WebResponse;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.services.finder.internal.records.RecordVisibility;
import io.kicker.services.finder.internal.store.Visibility;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;

/**
 * Holds HTTP to the IOC's access rules: a request has the rights that its sender has on the finder's channel.
 */
public record RestAccess(ServiceContext context, String channel) {

    /** The items that a request sees whole. Writes see the same as reads, so nobody overwrites hidden labels. */
    Visibility visibility(WebRequest request) {
        return RecordVisibility.of(context, Caller.anonymous(request.peer()));
    }

    /** A read is anonymous, whatever password it carries. */
    WebResponse read(WebRequest request, IOSupplier<WebResponse> work) throws IOException {
        try (Channel finder =
                context.channels().open(channel, Caller.anonymous(request.peer()), Channel.Listener.NONE)) {
            return finder != null && finder.rights().canRead() ? work.get() : refusal("read");
        }
    }

    /** @param user whose password has been checked */
    WebResponse write(WebRequest request, String user, IOSupplier<WebResponse> work) throws IOException {
        var caller = new Caller(user, request.peer(), Protocol.LOCAL);
        try (Channel finder = context.channels().open(channel, caller, Channel.Listener.NONE)) {
            if (finder == null || !finder.rights().canWrite()) {
                return refusal("write");
            }
            Consumer<String> failed = finder.logAction(request.method() + " " + String.join("/", request.path()));
            try {
                WebResponse response = work.get();
                if (response.status() >= 400) {
                    failed.accept("status " + response.status());
                }
                return response;
            } catch (IOException | RuntimeException e) {
                failed.accept(String.valueOf(e.getMessage()));
                throw e;
            }
        }
    }

    private WebResponse refusal(String right) {
        return WebResponse.text(403, "the IOC's access rules give you no " + right + " access to " + channel);
    }
}
