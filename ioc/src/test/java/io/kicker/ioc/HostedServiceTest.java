package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.channel.Protocol;
import io.kicker.client.Client;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.ioc.service.LoadContext;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.network.Network;
import io.kicker.pvdata.Severity;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HostedServiceTest {
    private static final class Gauges implements Service {
        @Override
        public String name() {
            return "gauges";
        }

        @Override
        public void load(LoadContext context) {
            context.loadText(
                    "record(ai, $(P)level) { field(DESC, Level) field(VAL, 7) field(PINI, YES) }",
                    Map.of(
                            "P",
                            context.options()
                                    .getOrDefault("prefix", List.of(""))
                                    .get(0)));
        }

        @Override
        public Closeable start(ServiceContext context) {
            return () -> {};
        }
    }

    @Test
    void aServicesRecordsLoadFirstAndShowInTheStatus() throws IOException {
        try (Ioc ioc = Ioc.builder()
                        .network(Network.isolated())
                        .loadText("record(ai, T:level) { field(HIGH, 5) field(HSV, MINOR) }")
                        .service(new Gauges(), Map.of("prefix", List.of("T:")))
                        .start();
                Client client = Client.builder(ioc.network()).user("ann").build()) {
            assertThat(client.get("ca://T:level").severity()).isEqualTo(Severity.MINOR);
            assertThat(ioc.status().alarms()).containsOnlyKeys("T:level");
            assertThat(ioc.status().description("T:level")).isEqualTo("Level");
            assertThat(ioc.status().fields("T:level")).contains("VAL", "HIGH");
            assertThat(ioc.status().clients(Protocol.CA))
                    .singleElement()
                    .matches(each -> each.user().equals("ann"));
            assertThat(ioc.status().health()).containsKeys("network", "scanning");
        }
    }

    @Test
    void withoutTheServicesModuleTheIocSaysWhatIsMissing() throws IOException {
        var messages = new StringWriter();
        IocBuilder builder = Ioc.builder()
                .network(Network.isolated())
                .console(new PrintWriter(new StringWriter()), new PrintWriter(messages));
        builder.http(HttpOptions.at("0")).start().close();
        assertThat(messages.toString()).contains("/health", "kicker-services");
        assertThatThrownBy(() -> builder.status("T").start()).hasMessageContaining("kicker-services");
    }
}
