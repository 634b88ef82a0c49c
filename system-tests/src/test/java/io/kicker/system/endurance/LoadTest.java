package io.kicker.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Protocol;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What large sites bring, with no setting changed. The default heap is large enough on a machine with 8 GB. */
@Tag("long")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
@ParameterizedClass
@EnumSource(names = {"CA", "PVA"})
class LoadTest {
    private static final int SMALL_IMAGE = 1000;

    @Parameter
    Protocol protocol;

    @TempDir
    Path directory;

    private String scheme() {
        return protocol.name().toLowerCase(Locale.ROOT) + "://";
    }

    @Test
    void anImageOf200Megabytes() throws IOException {
        var pixels = new byte[200_000_000];
        new Random(1).nextBytes(pixels);
        Array image = Array.wrap(ScalarType.UBYTE, pixels);
        try (var ioc = new ChildIoc.Builder(directory, Databases.image("image", pixels.length)).start();
                var client = ioc.client()) {
            client.put(scheme() + "image", image);
            assertThat(client.get(scheme() + "image").asArray().equals(image)).isTrue();
        }
    }

    @Test
    void anArchiverWith500000Channels() throws IOException {
        List<String> names = Databases.names("SR:C01:BPM:position", 500_000);
        try (var ioc = new ChildIoc.Builder(directory, Databases.records("ai", names, "")).start()) {
            Vitals before = ioc.vitals();
            try (var archiver = RawClient.greeted(ioc, protocol);
                    var client = ioc.client()) {
                int[] channels = archiver.open(names);
                Vitals opened = ioc.vitals();
                archiver.subscribeAll(channels);
                Vitals subscribed = ioc.vitals();
                client.put(scheme() + names.get(names.size() - 1), 7.5);
                archiver.awaitAnswer();
                assertThat(archiver.lastValue).isEqualTo(7.5);
                System.out.printf(
                        "%s: %d bytes a channel, %d a subscription%n",
                        protocol,
                        (opened.heap() - before.heap()) / names.size(),
                        (subscribed.heap() - opened.heap()) / names.size());
            }
            // Seldom, as each look stops the IOC for two full collections.
            await().pollInterval(Duration.ofSeconds(5))
                    .atMost(ChildIoc.PATIENCE)
                    .untilAsserted(
                            () -> assertThat(ioc.vitals().heap()).isLessThan(before.heap() + 64 * Vitals.MEGABYTE));
        }
    }

    @Test
    void twoThousandClientsWithAHundredSubscriptionsEach() throws IOException {
        List<String> names = Databases.names("setpoint", 100);
        try (var ioc = new ChildIoc.Builder(directory, Databases.records("ao", names, "")).start();
                var writer = ioc.client();
                var crowd = new Crowd()) {
            for (int i = 0; i < 2000; i++) {
                RawClient screen = crowd.add(RawClient.greeted(ioc, protocol));
                screen.subscribeAll(screen.open(names));
            }
            for (int round = 1; round <= 5; round++) {
                double value = round;
                assertThat(writer.putAll(names.stream().collect(Collectors.toMap(scheme()::concat, name -> value))))
                        .hasSize(names.size());
                for (RawClient screen : crowd.clients()) {
                    for (int update = 0; update < names.size(); update++) {
                        screen.awaitAnswer();
                        assertThat(screen.lastValue).isEqualTo(value);
                    }
                }
            }
            System.out.println(protocol + ", 2,000 clients: " + ioc.vitals());
        }
    }

    @Test
    void moreClientsThanFileDescriptors() throws IOException {
        try (var ioc = withFewDescriptors();
                var bystander = new Bystander(ioc, SMALL_IMAGE)) {
            try (var crowd = new Crowd()) {
                for (int i = 0; i < 600; i++) {
                    crowd.add(RawClient.greeted(ioc, protocol));
                }
                ioc.awaitLog("file descriptors are in use");
                bystander.check(2);
                assertThat(Integer.parseInt(ioc.order("open files")))
                        .as("files left to open")
                        .isGreaterThan(30);
                ioc.order("close files");
            }
            assertServesANewcomer(ioc);
        }
    }

    @Test
    void aPluginThatTakesEveryFileDescriptor() throws Exception {
        try (var ioc = withFewDescriptors();
                var bystander = new Bystander(ioc, SMALL_IMAGE);
                var crowd = new Crowd()) {
            ioc.order("open files");
            RawClient waiting = crowd.add(RawClient.greeted(ioc, protocol));
            ioc.awaitLog("Cannot accept a client");
            bystander.check(2);

            Duration before = ioc.cpuTime();
            Thread.sleep(4000); // A spin shows only over time.
            assertThat(ioc.cpuTime().minus(before)).isLessThan(Duration.ofSeconds(1));

            ioc.order("close files");
            waiting.get(waiting.open("level"), false).send().awaitAnswer();
            assertServesANewcomer(ioc);
        }
    }

    private ChildIoc withFewDescriptors() throws IOException {
        return new ChildIoc.Builder(directory, Databases.levelAndImage(SMALL_IMAGE))
                .descriptors(400)
                .start();
    }

    private void assertServesANewcomer(ChildIoc ioc) {
        try (var newcomer = ioc.client()) {
            assertThat(newcomer.get(scheme() + "level").asDouble()).isPositive();
        }
    }
}
