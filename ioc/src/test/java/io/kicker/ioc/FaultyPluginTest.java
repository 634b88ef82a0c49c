package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.device.RoutineCall;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.network.Network;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultyPluginTest {
    private static final List<Supplier<CompletionStage<?>>> MISDEEDS = List.of(
            () -> raise(new IllegalStateException("a bug")),
            () -> raise(new NoClassDefFoundError("a missing jar")),
            () -> raise(new StackOverflowError()),
            () -> raise(new OutOfMemoryError("an array that is too large")),
            () -> raise(new CompletionException("nothing inside", null)),
            () -> CompletableFuture.failedFuture(new InternalError()));

    @RegisterExtension
    final SimulatedIoc simulated = new SimulatedIoc();

    private static CompletionStage<?> raise(RuntimeException failure) {
        throw failure;
    }

    private static CompletionStage<?> raise(Error failure) {
        throw failure;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whateverADeviceOrRoutineThrowsAlarmsItsRecordUntilItWorksAgain(boolean inline) {
        var behaviour = new AtomicReference<Supplier<CompletionStage<?>>>();
        Device device = new Device() {
            @Override
            public CompletionStage<?> startRead(Sample into) {
                into.setDouble(1);
                return behaviour.get().get();
            }

            @Override
            public boolean neverBlocks() {
                return inline;
            }

            @Override
            public Duration timeout() {
                return ChronoUnit.FOREVER.getDuration();
            }
        };
        Routine routine = new Routine() {
            @Override
            public int run(RoutineCall call) {
                behaviour.get().get().toCompletableFuture().join();
                call.set("VAL", 1.0);
                return 0;
            }

            @Override
            public boolean neverBlocks() {
                return inline;
            }
        };
        simulated.start(Ioc.builder()
                .device("Odd", link -> device)
                .routine("odd", routine)
                .loadText("""
                record(ai, read) { field(DTYP, Odd) field(INP, "@x") field(FLNK, after) }
                record(sub, call) { field(SNAM, odd) field(FLNK, after) }
                record(calc, after) { field(CALC, "VAL+1") }
                """));

        for (Supplier<CompletionStage<?>> misdeed : MISDEEDS) {
            for (String name : List.of("read", "call")) {
                behaviour.set(misdeed);
                assertThat(process(name)).isEqualTo(Severity.INVALID);
                behaviour.set(() -> Device.DONE);
                assertThat(process(name)).isEqualTo(Severity.NO_ALARM);
            }
        }
        assertThat(simulated.number("after")).isEqualTo(4 * MISDEEDS.size());
    }

    private Severity process(String name) {
        // A device that is called inline fails the put before it returns.
        var put = Device.DONE
                .thenCompose(unused -> simulated.putWithCompletion(name + ".PROC", 1))
                .toCompletableFuture();
        simulated.eventually(put::isDone);
        Severity severity = simulated.alarm(name).severity();
        if (name.equals("read")) {
            assertThat(put.isCompletedExceptionally()).isEqualTo(severity == Severity.INVALID);
        }
        return severity;
    }

    @Test
    void aServiceThatThrowsCostsOnlyItsOwnChannels(@TempDir Path saved) throws IOException {
        IocBuilder builder = Ioc.builder()
                .network(Network.isolated())
                .loadText("record(ao, good) { info(autosaveFields, VAL) }")
                .autosave(saved)
                .service(new Broken(), Map.of());
        try (Ioc ioc = builder.start();
                Client client = Client.builder(ioc.network())
                        .timeout(Duration.ofSeconds(30))
                        .build()) {
            assertThat(ioc.channels().names()).containsExactly("good");
            assertThat(ioc.channels().has("other")).isFalse();
            for (String protocol : List.of("ca://", "pva://")) {
                client.put(protocol + "good", 5);
                assertThatThrownBy(() -> client.get(protocol + "broken"))
                        .isInstanceOf(ClientException.class)
                        .hasMessageNotContaining("closed");
                assertThatThrownBy(() -> client.put(protocol + "broken", 1))
                        .isInstanceOf(ClientException.class)
                        .hasMessageNotContaining("closed");
                assertThat(client.get(protocol + "good").asDouble()).isEqualTo(5);
            }
        }
        assertThat(saved.resolve("info_settings.sav")).content().contains("good.VAL 5");
    }

    private static final class Broken implements Service, Source, Channel {
        @Override
        public String name() {
            return "broken";
        }

        @Override
        public Closeable start(ServiceContext context) {
            context.serve(this);
            return () -> raise(new AssertionError("in close"));
        }

        @Override
        public boolean has(String name) {
            if (!name.equals("broken")) {
                throw new AssertionError("in has");
            }
            return true;
        }

        @Override
        public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
            return has(name) ? this : null;
        }

        @Override
        public Collection<String> names() {
            throw new AssertionError("in names");
        }

        @Override
        public Description describe() {
            return Description.scalar(ScalarType.DOUBLE, "broken");
        }

        @Override
        public void read(Sample into) {
            throw new AssertionError("in read");
        }

        @Override
        public CompletionStage<Void> put(Sample value, Request request) {
            throw new NoClassDefFoundError("in put");
        }
    }
}
