package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.Part;
import io.kicker.drivers.stream.internal.message.InMessage;
import io.kicker.drivers.stream.internal.message.OutMessage;
import io.kicker.drivers.stream.internal.protocol.Command;
import io.kicker.drivers.stream.internal.protocol.Handler;
import io.kicker.drivers.stream.internal.protocol.StreamProtocol;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request of one record's protocol, and the replies that the protocol then waits for.
 *
 * @param context the earlier requests that only lead up to this one, as by choosing a channel
 * @param request null for what a protocol reads before it has sent anything
 */
record Exchange(
        Speaker speaker,
        Use use,
        List<Part> context,
        @Nullable OutMessage request,
        List<InMessage> replies) {
    /** Which of the protocol's lists of commands an exchange is from. */
    enum Use {
        MAIN,
        INIT,
        HANDLER
    }

    /** All of a record's exchanges, each list of commands in its order. */
    static List<Exchange> allOf(Speaker speaker) {
        StreamProtocol protocol = speaker.bound().protocol();
        var all = new ArrayList<Exchange>(cut(speaker, Use.MAIN, protocol.commands()));
        for (Handler handler : Handler.values()) {
            cut(speaker, handler == Handler.INIT ? Use.INIT : Use.HANDLER, protocol.on(handler)).stream()
                    .filter(exchange -> exchange.request != null || exchange.use == Use.INIT)
                    .forEach(all::add);
        }
        return all;
    }

    private static List<Exchange> cut(Speaker speaker, Use use, List<Command> commands) {
        var exchanges = new ArrayList<Exchange>();
        Exchange last = null;
        for (Command command : commands) {
            if (command instanceof Command.Out out) {
                last = new Exchange(
                        speaker,
                        use,
                        last == null ? List.of() : last.contextOfNext(),
                        out.message(),
                        new ArrayList<>());
                exchanges.add(last);
            } else if (command instanceof Command.In in) {
                if (last == null) {
                    last = new Exchange(speaker, use, List.of(), null, new ArrayList<>());
                    exchanges.add(last);
                }
                last.replies.add(in.message());
            }
        }
        return exchanges;
    }

    private List<Part> contextOfNext() {
        boolean carriesValue = readings().stream().anyMatch(Reading::isTaken)
                || Shape.formats(requestParts()).stream().anyMatch(format -> format.redirection() == null);
        return carriesValue
                ? List.of()
                : Stream.concat(context.stream(), requestParts().stream()).toList();
    }

    List<Part> requestParts() {
        return request == null ? List.of() : request.parts();
    }

    List<Part> replyParts() {
        return replies.stream().flatMap(reply -> reply.parts().stream()).toList();
    }

    /** Equal for exchanges that send the same, or that wait for the same unasked, whichever records they belong to. */
    String command() {
        return request == null
                ? "\n" + Shape.ofReply(replyParts())
                : Shape.ofRequest(context) + Shape.FORMAT + Shape.ofRequest(request.parts());
    }

    /** One for each format of the replies, also for those that are skipped. */
    List<Reading> readings() {
        List<Part> parts = replyParts();
        String command = command();
        var readings = new ArrayList<Reading>();
        var before = new StringBuilder();
        for (Part part : parts) {
            if (part instanceof Format format) {
                readings.add(new Reading(format, new Field(command, readings.size(), before.toString())));
            }
            before.append(Shape.ofReply(List.of(part)));
        }
        return readings;
    }

    /** Whether it only asks: a format in its request then says which channel is meant. */
    boolean isQuery() {
        return (use == Use.INIT
                        || !speaker.isOutput()
                        || Shape.formats(requestParts()).isEmpty())
                && Shape.formats(requestParts()).stream().allMatch(format -> format.redirection() != null)
                && !Shape.formats(replyParts()).isEmpty();
    }

    /**
     * A place in the reply to a command. It is equal for all records that read it.
     *
     * @param before the shape of what precedes it, since records may skip to their values in different steps
     */
    record Field(String command, int index, String before) {
        Field of(String other) {
            return new Field(other, index, before);
        }
    }

    /** A format of a reply, and the place that it reads. */
    record Reading(Format format, Field field) {
        boolean isTaken() {
            return !format.skips() && !format.compares();
        }
    }
}
