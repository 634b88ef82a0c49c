package io.kicker.system.hosts;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;

/** Publishes a container's TCP ports, as a container engine's proxy does: {@code OUTER_PORT:HOST:INNER_PORT...}. */
public final class PortMapper {
    private PortMapper() {}

    private interface Work {
        void run() throws IOException;
    }

    public static void main(String[] args) throws IOException {
        for (String mapping : args) {
            String[] parts = mapping.split(":", 3);
            var listener = new ServerSocket(Integer.parseInt(parts[0]));
            inBackground(() -> {
                while (true) {
                    Socket outer = listener.accept();
                    inBackground(() -> relay(outer, parts[1], Integer.parseInt(parts[2])));
                }
            });
        }
        System.out.println("mapping");
    }

    private static void relay(Socket outer, String host, int port) throws IOException {
        try (outer;
                var inner = new Socket(host, port)) {
            inBackground(() -> copy(inner, outer));
            copy(outer, inner);
        }
    }

    private static void copy(Socket from, Socket to) throws IOException {
        try (to) {
            from.getInputStream().transferTo(to.getOutputStream());
        }
    }

    private static void inBackground(Work work) {
        new Thread(() -> {
                    try {
                        work.run();
                    } catch (IOException e) {
                        System.out.println("a connection ended: " + e.getMessage());
                    }
                })
                .start();
    }
}
