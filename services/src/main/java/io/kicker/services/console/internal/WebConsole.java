package io.kicker.services.console.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.ChannelException;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.http.Route;
import io.kicker.ioc.http.Routes;
import io.kicker.ioc.http.WebRequest;
import io.kicker.ioc.http.WebResponse;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.services.finder.internal.item.FinderException;
import java.io.Closeable;
import java.util.List;
import java.util.Map;

/** The console's routes. They are for its own page, and change with it. */
public final class WebConsole implements Service {
    private static final List<String> PROXY_HEADERS =
            List.of("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP");

    @Override
    public String name() {
        return "web-console";
    }

    @Override
    public Closeable start(ServiceContext context) {
        Routes http = context.http().orElseThrow(() -> new IllegalArgumentException(name() + " needs --http"));
        Map<String, String> variables = context.environment();
        var records = new RecordSearch(context.channels(), context.status());
        var activity = new ActivityReport(
                context.status(), variables.getOrDefault("IOCNAME", variables.getOrDefault("IOC", "")));
        var explanations = new ExplanationReport(context);

        http.setFrontPage(Route.readOnly(request -> PageFiles.serve("index.html")));
        http.add("/console", Route.readOnly(request -> PageFiles.serve(String.join("/", request.path()))));
        http.add("/console/api", Route.readOnly(request -> answer(request, context, records, activity, explanations)));
        http.addWebSocket(
                "/console/live", peer -> new LivePage(new BrowserUser(context.channels(), peer), context.settings()));
        return () -> {};
    }

    /** A proxy on this host brings visitors from others. */
    private static boolean isFromThisHost(WebRequest request) {
        return Caller.anonymous(request.peer()).isOnThisHost()
                && PROXY_HEADERS.stream().allMatch(name -> request.header(name).isEmpty());
    }

    private static WebResponse answer(
            WebRequest request,
            ServiceContext context,
            RecordSearch records,
            ActivityReport activity,
            ExplanationReport explanations) {
        var visitor = new BrowserUser(context.channels(), request.peer());
        HttpOptions options = context.http().orElseThrow().options();
        // A user's name is all that access rules ask of a client.
        boolean showUsers = options.showsUserNames() || isFromThisHost(request);
        var ports = new PortList(context, visitor, options.showsExchanges() || isFromThisHost(request));
        try {
            ListQuery query = ListQuery.of(request);
            return switch (String.join("/", request.path())) {
                case "summary" ->
                    Json.response(activity.summary(visitor, !context.ports().isEmpty()));
                case "records" -> Json.response(records.find(visitor, query));
                case "alarms" -> Json.response(records.alarms(visitor, query, context.hasAccessRules()));
                case "fields" -> Json.response(new FieldList(context.status(), visitor).read(query.text()));
                case "explanation" ->
                    explanations
                            .explain(visitor, query.text())
                            .map(Json::response)
                            .orElseGet(() -> WebResponse.text(503, "the IOC is busy"));
                case "finder" -> Json.response(FinderSearch.find(visitor, query, context.settings()));
                case "clients" -> Json.response(activity.clients(query, showUsers));
                case "channels" -> Json.response(activity.channels(visitor, query, showUsers));
                case "ports" -> Json.response(ports.ports(query));
                case "exchanges" -> Json.response(ports.exchanges(query));
                default -> WebResponse.text(404, "the console has no such list");
            };
        } catch (IllegalArgumentException | ChannelException | FinderException refusal) {
            return WebResponse.text(400, String.valueOf(refusal.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return WebResponse.text(503, "the IOC is stopping");
        }
    }
}
