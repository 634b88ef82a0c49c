package io.kicker.models.internal.parts;

import io.kicker.models.Link;
import io.kicker.network.Wire.Direction;
import java.util.ArrayDeque;

/**
 * Wraps any model's link with two promises: each direction's messages arrive in order, and the model never has more
 * messages than its queues can hold.
 */
public final class Shaper implements Link {
    static final int MAX_IN_MODEL = 32_768;

    private final Link link;
    private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
    private int inModel;
    private boolean admitting;

    private static final class Message {
        final Runnable arrived;
        boolean finished;

        Message(Runnable arrived) {
            this.arrived = arrived;
        }
    }

    public Shaper(Link link) {
        this.link = link;
    }

    @Override
    public Connection connect() {
        return new Ordered(link.connect());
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
            ArrayDeque<Message> lane = direction == Direction.TO_SERVER ? toServer : toClient;
            var message = new Message(arrived);
            lane.add(message);
            waiting.add(() -> {
                inModel++;
                if (closed) {
                    finish(message, lane);
                } else {
                    connection.carry(direction, bytes, () -> finish(message, lane));
                }
            });
            admit();
        }

        private void finish(Message message, ArrayDeque<Message> lane) {
            if (message.finished) {
                throw new IllegalStateException("the model reported the same message as arrived twice");
            }
            message.finished = true;
            inModel--;
            for (Message first = lane.peek(); first != null && first.finished; first = lane.peek()) {
                lane.remove().arrived.run();
            }
            admit();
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
