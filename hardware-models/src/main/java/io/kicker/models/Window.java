package io.kicker.models;

import java.util.ArrayDeque;

/**
 * Flow control for one direction of one connection. It cuts messages into pieces, and lets only so much into the
 * link at once, so that one sender can neither fill a shared queue nor hold a resource for long.
 */
public final class Window {
    private final long maxBytes;
    private final int maxPieces;
    private final int pieceBytes;
    private final Route route;
    private final ArrayDeque<Message> waiting = new ArrayDeque<>();
    private long bytesInFlight;
    private int piecesInFlight;
    private boolean sending;

    /** The stages that a piece goes through. */
    @FunctionalInterface
    public interface Route {
        /** Carries a piece, and runs {@code done} when it has arrived. */
        void carry(int bytes, Runnable done);
    }

    private static final class Message {
        final Runnable arrived;
        int unsent;
        int piecesOut;

        Message(int bytes, Runnable arrived) {
            this.arrived = arrived;
            unsent = bytes;
        }
    }

    private Window(long maxBytes, int maxPieces, int pieceBytes, Route route) {
        if (maxBytes < 1 || maxPieces < 1 || pieceBytes < 1) {
            throw new IllegalArgumentException("a window and its pieces need a size of at least 1");
        }
        this.maxBytes = maxBytes;
        this.maxPieces = maxPieces;
        this.pieceBytes = (int) Math.min(pieceBytes, maxBytes);
        this.route = route;
    }

    /** A window that is measured in bytes, like TCP's. */
    public static Window ofBytes(long bytes, int pieceBytes, Route route) {
        return new Window(bytes, Integer.MAX_VALUE, pieceBytes, route);
    }

    /** A window of so many pieces, whatever their size. */
    public static Window ofPieces(int pieces, int pieceBytes, Route route) {
        return new Window(Long.MAX_VALUE, pieces, pieceBytes, route);
    }

    /** Sends a message after those that wait, and runs {@code arrived} when all its pieces have arrived. */
    public void send(int bytes, Runnable arrived) {
        waiting.add(new Message(bytes, arrived));
        sendWhatFits();
    }

    private void sendWhatFits() {
        if (sending) {
            return; // a route that takes no time must not deepen the stack with each piece
        }
        sending = true;
        try {
            for (Message next = waiting.peek(); next != null && fits(next); next = waiting.peek()) {
                sendPiece(next);
            }
        } finally {
            sending = false;
        }
    }

    private boolean fits(Message message) {
        return piecesInFlight < maxPieces && bytesInFlight + Math.min(message.unsent, pieceBytes) <= maxBytes;
    }

    private void sendPiece(Message message) {
        int bytes = Math.min(message.unsent, pieceBytes);
        message.unsent -= bytes;
        message.piecesOut++;
        if (message.unsent == 0) {
            waiting.remove();
        }
        piecesInFlight++;
        bytesInFlight += bytes;
        route.carry(bytes, () -> {
            piecesInFlight--;
            bytesInFlight -= bytes;
            if (--message.piecesOut == 0 && message.unsent == 0) {
                message.arrived.run();
            }
            sendWhatFits();
        });
    }

    /** Skips whatever has not been sent, as {@link Link.Connection#close} allows. */
    public void close() {
        for (Message message = waiting.poll(); message != null; message = waiting.poll()) {
            message.unsent = 0;
            if (message.piecesOut == 0) {
                message.arrived.run();
            }
        }
    }
}
