package io.kicker.ioc;

import io.kicker.channel.Source;
import io.kicker.ioc.http.Routes;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.port.PortView;
import io.kicker.ioc.service.IocStatus;
import io.kicker.ioc.service.LoadContext;
import io.kicker.ioc.service.RecordExplanation;
import io.kicker.ioc.service.RecordInfo;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** A service in one IOC, and what that IOC offers to it. */
record HostedService(Ioc ioc, Service service, Map<String, List<String>> options)
        implements LoadContext, ServiceContext {
    /** The services of kicker-services that {@link IocBuilder#http} switches on. */
    private static final List<String> WITH_HTTP = List.of("http-monitoring", "web-console");

    /** Finds the services that a builder asks for. One that it was given hides a plug-in of the same name. */
    static List<HostedService> allOf(Ioc ioc) {
        IocBuilder settings = ioc.settings;
        if (settings.http == null && settings.services.isEmpty()) {
            return List.of();
        }
        var available = new LinkedHashMap<String, Service>();
        for (List<Service> found : List.of(
                settings.givenServices, Objects.requireNonNull(ioc.plugins).all(Service.class))) {
            found.forEach(service -> available.putIfAbsent(service.name(), service));
        }
        var wanted = new LinkedHashMap<String, Map<String, List<String>>>();
        if (settings.http != null && available.keySet().containsAll(WITH_HTTP)) {
            WITH_HTTP.forEach(name -> wanted.put(name, Map.of()));
        } else if (settings.http != null) {
            ioc.output.errors().println("The console, /health and /metrics are not served: they need kicker-services.");
        }
        wanted.putAll(settings.services);
        var hosted = new ArrayList<HostedService>();
        wanted.forEach((name, options) -> {
            Service service = available.get(name);
            if (service == null) {
                throw new IllegalArgumentException("there is no Service plug-in named " + name + "; there are "
                        + available.keySet()
                        + (name.equals(IocBuilder.STATUS_SERVICE) ? ". The status PVs need kicker-services" : ""));
            }
            hosted.add(new HostedService(ioc, service, options));
        });
        return hosted;
    }

    @Override
    public void loadText(String database, Map<String, String> macros) {
        ioc.loader.loadText(database, Macros.of(macros));
    }

    @Override
    public Clock clock() {
        return ioc.clock;
    }

    @Override
    public Map<String, String> environment() {
        return Map.copyOf(ioc.environment.variables());
    }

    @Override
    public Settings settings() {
        return ioc.environment.settings();
    }

    @Override
    public List<PortView> ports() {
        return ioc.ports();
    }

    @Override
    public IocStatus status() {
        return ioc.status();
    }

    @Override
    public <T> List<T> plugins(Class<T> kind) {
        return Objects.requireNonNull(ioc.plugins).all(kind);
    }

    @Override
    public Network network() {
        return ioc.network();
    }

    @Override
    public boolean isSimulation() {
        return ioc.settings.simulating;
    }

    @Override
    public Source channels() {
        return ioc.channels;
    }

    @Override
    public boolean hasAccessRules() {
        return ioc.access.isOn();
    }

    @Override
    public List<RecordInfo> records() {
        var records = new ArrayList<>(ioc.database.records());
        for (String name : ioc.structures.names()) {
            records.add(new RecordInfo(name, PvRecordChannel.RECORD_TYPE, "", List.of(), Map.of()));
        }
        return records;
    }

    @Override
    public Optional<RecordExplanation> explain(String name) {
        return ioc.explain(name);
    }

    @Override
    public long recordsRevision() {
        return ioc.structures.revision();
    }

    @Override
    public void addHealthCheck(Supplier<Optional<String>> problem) {
        ioc.health.add(service.name(), problem::get);
    }

    @Override
    public void serve(Source source) {
        ioc.channels.add(ioc.access.guardService(new ServiceSource(service.name(), source)));
    }

    @Override
    public Optional<Routes> http() {
        return Optional.ofNullable(ioc.http);
    }
}
