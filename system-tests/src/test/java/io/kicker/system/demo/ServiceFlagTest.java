package io.kicker.system.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.http.WebResponse;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.network.Network;
import io.kicker.system.Run;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceFlagTest {
    /** The example of {@code docs/architecture.md}. */
    public static final class Hello implements Service {
        @Override
        public String name() {
            return "hello";
        }

        @Override
        public Closeable start(ServiceContext context) {
            List<String> names = context.options().getOrDefault("to", List.of("world"));
            context.http()
                    .ifPresent(routes -> routes.add("/hello", request -> WebResponse.text(200, "hello " + names)));
            return () -> {};
        }
    }

    @Test
    void aServiceInAJarStartsWithAllItsOptions(@TempDir Path plugins) throws IOException {
        try (var jar = new JarOutputStream(Files.newOutputStream(plugins.resolve("hello.jar")))) {
            jar.putNextEntry(new JarEntry("META-INF/services/" + Service.class.getName()));
            jar.write(Hello.class.getName().getBytes(UTF_8));
        }
        try (var demo = new Demo(
                        "--http=0",
                        "--plugins=" + plugins,
                        "--service=hello,to=ring,to=a=b",
                        "--service=hello,to=linac");
                var answer = demo.link().resolve("/hello").toURL().openStream()) {
            assertThat(new String(answer.readAllBytes(), UTF_8)).startsWith("hello [ring, a=b, linac]");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "hello,to | 'to' is not KEY=VALUE",
                "gather,prefix=a | use --gather",
                "nobody | no Service plug-in named nobody"
            },
            quoteCharacter = '"')
    void aWrongOneStopsTheStart(String service, String cause) {
        Run run = Run.kicker(Network.isolated().environment(), "", "ioc", "--network=local", "--service", service);
        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains(cause);
    }
}
