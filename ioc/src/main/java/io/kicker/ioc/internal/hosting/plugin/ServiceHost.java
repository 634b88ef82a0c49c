package io.kicker.ioc.internal.hosting.plugin;

import io.kicker.channel.Source;
import io.kicker.channel.internal.Sources;
import io.kicker.ioc.http.Routes;
import io.kicker.ioc.internal.hosting.health.Health;
import io.kicker.ioc.internal.serving.access.AccessControl;
import io.kicker.ioc.service.RecordInfo;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.ioc.time.Clock;
import io.kicker.network.Network;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an IOC lends to its services. Their channels join the IOC's own, under its access rules. */
public record ServiceHost(
        Clock clock,
        Network network,
        boolean simulating,
        Sources channels,
        AccessControl access,
        Health health,
        Supplier<List<RecordInfo>> records,
        LongSupplier recordsRevision,
        @Nullable Routes http) {

    /** Starts a service, and gives what to close when the IOC stops. */
    public Closeable start(Service service, Map<String, List<String>> options) throws IOException {
        return service.start(new Context(service.name(), options));
    }

    private final class Context implements ServiceContext {
        private final String service;
        private final Map<String, List<String>> options;

        Context(String service, Map<String, List<String>> options) {
            this.service = service;
            this.options = options;
        }

        @Override
        public Map<String, List<String>> options() {
            return options;
        }

        @Override
        public Clock clock() {
            return clock;
        }

        @Override
        public Network network() {
            return network;
        }

        @Override
        public boolean isSimulation() {
            return simulating;
        }

        @Override
        public Source channels() {
            return channels;
        }

        @Override
        public boolean hasAccessRules() {
            return access.isOn();
        }

        @Override
        public List<RecordInfo> records() {
            return records.get();
        }

        @Override
        public long recordsRevision() {
            return recordsRevision.getAsLong();
        }

        @Override
        public void addHealthCheck(Supplier<Optional<String>> problem) {
            health.add(service, problem::get);
        }

        @Override
        public void serve(Source source) {
            channels.add(access.guardService(new ServiceSource(service, source)));
        }

        @Override
        public Optional<Routes> http() {
            return Optional.ofNullable(http);
        }
    }
}
