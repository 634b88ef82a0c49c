package io.kicker.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Failure;
import io.kicker.channel.shared.Reading;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Structure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ListenerQueueTest {
    private static final Structure POINT = Structure.of(Map.of("x", 0, "y", 0));

    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private final List<Object> heard = new ArrayList<>();

    private ListenerQueue mailbox(int capacity) {
        return new ListenerQueue("pv", capacity, Settings.ofProcess(), tasks::add, heard::add);
    }

    private void deliver() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }

    private static Reading change(String field, int value) {
        return new Reading.Structured(POINT.with(field, value), ChangeSet.of(POINT.type(), field), false);
    }

    @Test
    void squashedUpdatesKeepAllTheirChanges() {
        ListenerQueue mailbox = mailbox(1);
        mailbox.post(change("x", 1));
        mailbox.post(change("y", 2));
        deliver();
        assertThat(heard)
                .containsExactly(
                        new Reading.Structured(POINT.with("y", 2), ChangeSet.of(POINT.type(), "x", "y"), true));
    }

    @Test
    void aFlappingConnectionCostsConstantMemoryAndEndsOnThePresentState() {
        ListenerQueue mailbox = mailbox(2);
        for (int i = 0; i < 1000; i++) {
            mailbox.post(change("x", i));
            mailbox.post(Failure.refused("number " + i));
            mailbox.post(ListenerQueue.Notice.DISCONNECTED);
            assertThat(mailbox.size()).isLessThanOrEqualTo(5);
        }
        mailbox.post(change("x", -1));
        deliver();
        assertThat(heard).endsWith(ListenerQueue.Notice.DISCONNECTED, change("x", -1));
    }

    @Test
    void largeArraysAreSquashedBeforeTheQueueIsFull() {
        ListenerQueue mailbox = mailbox(64);
        Structure image = Structure.of(Map.of("value", Array.ofDoubles(new double[1 << 20])));
        for (int i = 0; i < 64; i++) {
            mailbox.post(new Reading.Structured(image, ChangeSet.ALL, false));
        }
        assertThat(mailbox.size()).isEqualTo(5);
    }
}
