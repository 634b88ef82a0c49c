package io.kicker.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SearchQueueTest {
    private final EmbeddedChannel clock = frozenClock();
    private final List<String> sent = new ArrayList<>();
    private final List<Integer> times = new ArrayList<>();
    private int now;
    private final SearchQueue queue =
            new SearchQueue(clock.eventLoop(), Duration.ofSeconds(5), Duration.ofSeconds(300), this::record, () -> {});

    private static EmbeddedChannel frozenClock() {
        var channel = new EmbeddedChannel();
        channel.freezeTime();
        return channel;
    }

    private void record(List<RemoteChannel> channels) {
        times.add(now);
        channels.forEach(channel -> sent.add(channel.name()));
    }

    private SearchQueue.Ticket add(String name, boolean lost) {
        return queue.add(new RemoteChannel(null, ChannelName.parse(name)), 0, lost);
    }

    private void pass(int millis) {
        for (int end = now + millis; now < end; now++) {
            clock.runPendingTasks();
            clock.advanceTimeBy(1, TimeUnit.MILLISECONDS);
        }
    }

    @Test
    void thePauseDoublesUpToFourSeconds() {
        add("x", false);
        pass(13_000);
        assertThat(times).containsExactly(0, 32, 96, 224, 480, 992, 2016, 4064, 8160, 12_256);
    }

    @Test
    void whileBeaconsAreHeardThePauseGrowsToMinutesAndANewServerStartsItAfresh() {
        queue.setBeaconsHeard(true);
        add("x", false);
        pass(800_000);
        assertThat(times).endsWith(131_040, 262_112, 524_256, 786_400);
        queue.revive();
        pass(13_000);
        assertThat(times).endsWith(800_000, 804_096, 812_288);
        queue.setBeaconsHeard(false);
        pass(9000);
        assertThat(times).endsWith(813_000, 817_096, 821_192);
    }

    @Test
    void aLostChannelIsSoughtEveryTwoSecondsForEver() {
        queue.setBeaconsHeard(true);
        add("x", true);
        pass(100_000);
        assertThat(times.get(times.size() - 1) - times.get(times.size() - 2)).isEqualTo(2048);
    }

    @Test
    void oneLateAnswerOrABeaconBringsTheOthersForward() {
        SearchQueue.Ticket first = add("a", false);
        add("b", false);
        pass(9000);
        sent.clear();
        first.answered();
        pass(1);
        assertThat(sent).containsExactly("b");
    }

    @Test
    void missingNamesGoAtASteadyRateAndTheirRepeatsDoNotDelayANewOne() {
        for (int i = 0; i < 20_000; i++) {
            add("missing:" + (1_000_000 + i), false);
        }
        pass(3000);
        add("new", false);
        pass(20);
        assertThat(sent).contains("new");

        sent.clear();
        pass(10_000);
        assertThat(sent.size() * (20 + 15)).as("bytes in 10 s").isBetween(2_500_000, 2_700_000);
    }

    @Test
    void answersLetMoreBeSentThoughHalfTheNamesAreMissing() {
        var tickets = new ArrayList<SearchQueue.Ticket>();
        for (int i = 0; i < 100_000; i++) {
            tickets.add(add("pv:" + (1_000_000 + i), false));
        }
        // A server that reads 200 names each millisecond, and has every other one.
        for (int read = 0; read < tickets.size(); ) {
            pass(1);
            assertThat(Math.min(sent.size(), tickets.size()) - read)
                    .as("unread")
                    .isBetween(200, 1500);
            for (int end = read + 200; read < end; read += 2) {
                tickets.get(read).answered();
            }
        }
    }
}
