package io.kicker.ioc.internal.serving.access;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Makes clients come from another loopback address: it listens there, on the port that a server has on 127.0.0.1. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener;
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    private interface Work {
        void run() throws IOException;
    }

    Relay(InetAddress host, int port) throws IOException {
        listener = new ServerSocket(port, 10, host);
        background(() -> {
            while (true) {
                Socket client = keep(listener.accept());
                Socket server = keep(new Socket(InetAddress.getLoopbackAddress(), port, host, 0));
                background(() -> client.getInputStream().transferTo(server.getOutputStream()));
                background(() -> server.getInputStream().transferTo(client.getOutputStream()));
            }
        });
    }

    private Socket keep(Socket socket) throws IOException {
        sockets.add(socket);
        socket.setTcpNoDelay(true);
        return socket;
    }

    private static void background(Work work) {
        var thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // That is how it ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
