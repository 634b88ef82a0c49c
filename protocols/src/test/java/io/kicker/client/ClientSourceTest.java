package io.kicker.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Failure;
import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.Request;
import io.kicker.server.FakePv;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientSourceTest {
    @RegisterExtension
    final Site site = new Site();

    private Channel open(String name, Channel.Listener listener) {
        return Objects.requireNonNull(site.client.source().open(name, Caller.ofIoc(Protocol.LOCAL), listener));
    }

    private static Object valueOf(Sample sample) {
        return sample.isStructure() ? PlainValue.of(sample.getStructure()) : sample.value();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aBatchGivesTheFailuresByPositionAndServesTheRest(String scheme) {
        FakePv first = site.add("first", 1);
        site.add("second", 2).refused = 13.0;
        Source source = site.client.source();
        List<Channel> channels = Stream.of("first", "second", "missing")
                .map(name -> open(scheme + name, Channel.Listener.NONE))
                .toList();
        assertThat(source.connectAll(channels.subList(0, 2), Site.PATIENCE).join())
                .isEmpty();
        assertThat(channels.get(0).describe().isPlain()).isEqualTo(scheme.equals("ca://"));

        Map<Integer, Failure> failures = source.assignAll(
                        channels, List.of(5.0, 13.0, 7.0), Request.BLOCKING, Site.PATIENCE)
                .join();
        assertThat(failures).containsOnlyKeys(1, 2);
        assertThat(failures.values())
                .extracting(Failure::kind)
                .containsExactly(Failure.Kind.REFUSED, Failure.Kind.NOT_CONNECTED);
        assertThat(first.value()).isEqualTo(5.0);

        assertThat(source.refreshAll(channels, Request.DEFAULT, Site.PATIENCE).join())
                .containsOnlyKeys(2);
        var sample = new Sample();
        channels.get(1).read(sample);
        assertThat(valueOf(sample)).isEqualTo(2.0);
        assertThatThrownBy(() -> channels.get(2).read(sample)).hasMessageContaining("not connected");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ca://", "pva://"})
    void aChannelWritesWhatItReadAndReportsTheLossOfItsServer(String scheme) {
        FakePv pv = site.add("x", 1);
        Channel channel = open(scheme + "x", Channel.Listener.NONE);
        List<Object> heard = new CopyOnWriteArrayList<>();
        channel.monitor(Events.VALUE, Request.DEFAULT, new Channel.Subscriber() {
            @Override
            public void update(Sample sample) {
                heard.add(valueOf(sample));
            }

            @Override
            public void interrupted(Failure reason) {
                heard.add(reason.kind());
            }
        });
        await().atMost(Site.PATIENCE).until(() -> heard.contains(1.0));

        var sample = new Sample();
        channel.refresh(Request.parse("field(value)")).toCompletableFuture().join();
        channel.read(sample);
        if (sample.isStructure()) {
            sample.setStructure(
                    sample.getStructure(), ChangeSet.of(sample.getStructure().type(), "value"));
        }
        pv.post(2);
        channel.put(sample, Request.BLOCKING).toCompletableFuture().join();
        assertThat(pv.value()).isEqualTo(1.0);

        site.server.close();
        await().atMost(Site.PATIENCE).until(() -> heard.contains(Failure.Kind.NOT_CONNECTED));
        assertThat(channel.rights()).isEqualTo(Rights.NONE);
    }
}
