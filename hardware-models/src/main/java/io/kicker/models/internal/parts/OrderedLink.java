package io.kicker.models.internal.parts;

import io.kicker.models.Link;
import io.kicker.network.Wire.Direction;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Wraps any model's link with two promises: each direction's messages arrive in order, and the model never has more
 * messages than its queues can hold.
 */
public final class OrderedLink implements Link {
    static final int MAX_IN_MODEL = 32_768;

    private final Link link;
    private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
    private final Set<Ordered> busy = new LinkedHashSet<>();
    private int inModel;
    private boolean admitting;

    private static final class Message {
        final Runnable arrived;
        boolean finished;
        boolean givenUp;

        Message(Runnable arrived) {
            this.arrived = arrived;
        }
    }

    public OrderedLink(Link link) {
        this.link = link;
    }

    @Override
    public Connection connect() {
        return new Ordered(link.connect());
    }

    /** Has every message arrive now, for when the model has failed and may have lost any of them. */
    public void giveUp() {
        waiting.clear();
        inModel = 0;
        List<Ordered> all = List.copyOf(busy);
        busy.clear();
        all.forEach(Ordered::giveUp);
    }

    private void admit() {
        if (admitting) {
            return;
        }
        admitting = true;
        try {
            while (inModel < MAX_IN_MODEL && !waiting.isEmpty()) {
                waiting.remove().run();
            }
        } finally {
            admitting = false;
        }
    }

    private final class Ordered implements Connection {
        private final Connection connection;
        private final ArrayDeque<Message> toServer = new ArrayDeque<>();
        private final ArrayDeque<Message> toClient = new ArrayDeque<>();
        private boolean closed;

        Ordered(Connection connection) {
            this.connection = connection;
        }

        @Override
        public void carry(Direction direction, int bytes, Runnable arrived) {
            ArrayDeque<Message> queue = direction == Direction.TO_SERVER ? toServer : toClient;
            var message = new Message(arrived);
            if (isIdle()) {
                busy.add(this);
            }
            queue.add(message);
            waiting.add(() -> {
                inModel++;
                if (closed) {
                    finish(message, queue);
                } else {
                    connection.carry(direction, bytes, () -> finish(message, queue));
                }
            });
            admit();
        }

        private void finish(Message message, ArrayDeque<Message> queue) {
            if (message.givenUp) {
                return;
            } else if (message.finished) {
                throw new IllegalStateException("the model reported the same message as arrived twice");
            }
            message.finished = true;
            inModel--;
            for (Message first = queue.peek(); first != null && first.finished; first = queue.peek()) {
                queue.remove().arrived.run();
            }
            if (isIdle()) {
                busy.remove(this);
            }
            admit();
        }

        private boolean isIdle() {
            return toServer.isEmpty() && toClient.isEmpty();
        }

        void giveUp() {
            for (ArrayDeque<Message> queue : List.of(toServer, toClient)) {
                for (Message message = queue.poll(); message != null; message = queue.poll()) {
                    message.givenUp = true;
                    message.arrived.run();
                }
            }
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                connection.close();
            }
        }
    }
}
