package io.kicker.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.Main;
import io.kicker.network.Network;
import io.kicker.network.shared.Transport;
import io.kicker.system.Jvm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code kicker ioc} does not live on without what it needs to serve, and does not end for less. */
@Timeout(120)
class LoudDeathTest {
    /** The command line, beside a faulty plug-in that acts when standard input ends. */
    static final class Faulty {
        private static final List<Object> LEAK = new ArrayList<>();

        public static void main(String[] args) {
            new Thread(() -> act(args[0])).start();
            Main.main(new String[] {"ioc", "-S", "--network", "local"});
        }

        private static void act(String fault) {
            try {
                System.in.read();
                switch (fault) {
                    case "leak" -> leak();
                    case "loop" -> {
                        var loops = new Transport("doomed", 1).loops();
                        loops.submit(() -> {}).await();
                        loops.shutdownGracefully(0, 0, TimeUnit.SECONDS).await();
                    }
                    default -> failOneAllocation();
                }
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }

        private static void leak() {
            try {
                while (true) {
                    LEAK.add(new byte[10_000]);
                }
            } catch (OutOfMemoryError swallowed) {
                // as libraries do
            }
        }

        private static void failOneAllocation() throws InterruptedException {
            var request = new Thread(() -> LEAK.add(new byte[1 << 30]), "request");
            request.start();
            request.join();
            Thread.sleep(1500); // nothing is to happen, for longer than the heap's watch takes
            System.exit(7);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "leak,  1, memory has run out",
        "loop,  1, has died: java.lang.IllegalStateException: its event loop has ended",
        "array, 7, The thread request has ended: java.lang.OutOfMemoryError"
    })
    void theProcessEnds(String fault, int status, String message) throws IOException, InterruptedException {
        var launch = new ProcessBuilder(Jvm.command(List.of("-Xmx48m"), Faulty.class.getName(), fault));
        launch.environment().putAll(Network.isolated().environment());
        Process ioc = launch.start();
        try {
            assertThat(ioc.inputReader().readLine()).contains("All initialization complete");
            ioc.getOutputStream().close();

            assertThat(ioc.waitFor()).isEqualTo(status);
            assertThat(ioc.errorReader().lines()).anyMatch(line -> line.contains(message));
        } finally {
            ioc.destroyForcibly();
        }
    }
}
