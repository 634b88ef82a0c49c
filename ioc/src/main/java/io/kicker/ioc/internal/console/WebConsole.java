package io.kicker.ioc.internal.console;

import io.kicker.channel.Caller;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Source;
import io.kicker.ioc.http.WebRequest;
import io.kicker.ioc.http.WebResponse;
import io.kicker.ioc.internal.hosting.http.HttpListener;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import io.kicker.ioc.internal.status.IocStatistics;
import io.kicker.limit.Limit;
import java.util.List;
import java.util.Map;

/** The console's routes. They are for its own page, and change with it. */
public final class WebConsole {
    private static final List<String> PROXY_HEADERS =
            List.of("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP");

    private final Source channels;
    private final boolean publicUserNames;
    private final RecordSearch records;
    private final ActivityReport activity;

    private WebConsole(Source channels, RecordDirectory directory, ActivityReport activity, boolean publicUserNames) {
        this.publicUserNames = publicUserNames;
        this.channels = channels;
        this.activity = activity;
        records = new RecordSearch(channels, directory);
    }

    /**
     * Puts the console on a listener.
     *
     * @param channels the IOC's channels, behind its access rules
     * @param variables the IOC's environment, which has its name and its limits
     */
    public static void serve(
            HttpListener http,
            Source channels,
            RecordDirectory directory,
            IocStatistics vitals,
            Map<String, String> variables) {
        String name = variables.getOrDefault("IOCNAME", variables.getOrDefault("IOC", ""));
        var console = new WebConsole(
                channels,
                directory,
                new ActivityReport(vitals, name),
                http.options().showsUserNames());
        Limit mostPvs = LivePage.MOST_PVS.in(variables);
        http.setFrontPage(HttpListener.readOnly(request -> PageFiles.serve("index.html")));
        http.add("/console", HttpListener.readOnly(request -> PageFiles.serve(String.join("/", request.path()))));
        http.add("/console/api", HttpListener.readOnly(console::answer));
        http.addWebSocket("/console/live", peer -> new LivePage(new Visitor(channels, peer), mostPvs));
    }

    /** A user's name is all that access rules ask of a client. A proxy on this host brings visitors from others. */
    private boolean showsUsers(WebRequest request) {
        return publicUserNames
                || (Caller.anonymous(request.peer()).isOnThisHost()
                        && PROXY_HEADERS.stream()
                                .allMatch(name -> request.header(name).isEmpty()));
    }

    private WebResponse answer(WebRequest request) {
        var visitor = new Visitor(channels, request.peer());
        try {
            ListQuery query = ListQuery.of(request);
            return switch (String.join("/", request.path())) {
                case "summary" -> Json.response(activity.summary(visitor));
                case "records" -> Json.response(records.find(visitor, query));
                case "alarms" -> Json.response(records.alarms(visitor, query));
                case "fields" -> Json.response(records.fields(visitor, query));
                case "finder" -> Json.response(FinderSearch.find(visitor, query));
                case "clients" -> Json.response(activity.clients(query, showsUsers(request)));
                case "channels" -> Json.response(activity.channels(visitor, query, showsUsers(request)));
                default -> WebResponse.text(404, "the console has no such list");
            };
        } catch (IllegalArgumentException | ChannelException refusal) {
            return WebResponse.text(400, String.valueOf(refusal.getMessage()));
        }
    }
}
