package io.kicker.drivers.port.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The users that wait for a turn, first come first served within each priority. One whose time has run out here waits
 * a priority higher the next time, so that an overloaded port does not always fail the same records.
 */
final class PortQueue {
    private static final int HIGHEST = 3;

    private final List<ArrayDeque<PortUser>> levels = new ArrayList<>();
    private final AtomicInteger size = new AtomicInteger();

    PortQueue() {
        for (int level = 0; level <= HIGHEST; level++) {
            levels.add(new ArrayDeque<>(2));
        }
    }

    /** Each user is in it at most once, which bounds it. */
    void add(PortUser user, int priority, long deadline) {
        if (!user.isWaiting) {
            user.isWaiting = true;
            user.queueDeadline = deadline;
            levels.get(Math.min(HIGHEST, priority + user.missedTurns)).add(user);
            size.lazySet(size() + 1);
        }
    }

    @Nullable
    PortUser poll() {
        for (int level = HIGHEST; level >= 0 && size() > 0; level--) {
            PortUser user = levels.get(level).poll();
            if (user != null) {
                user.missedTurns = 0;
                left(user);
                return user;
            }
        }
        return null;
    }

    void remove(PortUser user) {
        if (user.isWaiting) {
            levels.forEach(level -> level.remove(user));
            left(user);
        }
    }

    /** Takes out those whose time has run out, and tells the deadlines of the rest. */
    List<PortUser> expire(long now, LongConsumer deadlines) {
        var expired = new ArrayList<PortUser>();
        for (ArrayDeque<PortUser> level : levels) {
            for (int count = level.size(); count > 0; count--) {
                PortUser user = level.remove();
                if (user.queueDeadline - now > 0) {
                    level.add(user);
                    deadlines.accept(user.queueDeadline);
                } else {
                    user.missedTurns = Math.min(HIGHEST, user.missedTurns + 1);
                    left(user);
                    expired.add(user);
                }
            }
        }
        return expired;
    }

    private void left(PortUser user) {
        user.isWaiting = false;
        size.lazySet(size() - 1);
    }

    /** Any thread may ask. */
    int size() {
        return size.get();
    }
}
