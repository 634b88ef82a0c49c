package io.kicker.system.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the fuzz targets in working order between campaigns. */
class SeedsTest {
    @Test
    void everySeedIsAcceptedAndEveryFindingIsMended(@TempDir Path scratch) throws IOException, InterruptedException {
        Path output = scratch.resolve("output");
        Process replay = new ProcessBuilder(JazzerRun.java(Replay.class.getName(), FuzzTest.DIRECTORY.toString()))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int status = replay.waitFor();
            assertThat(status).as("%s", Files.readString(output)).isZero();
        } finally {
            replay.destroyForcibly();
        }
    }

    @Test
    void aLeakedBufferIsAFault() {
        var transport = new MemoryTransport();
        var leaked = transport.listen(MemorySocket.PEER, socket -> {}).alloc().ioBuffer(8);

        assertThatThrownBy(transport::close).hasMessageContaining("leaked");
        leaked.release();
    }

    @Test
    void allocationOutOfProportionIsAFault() {
        var greedy = new Target() {
            @Override
            public List<byte[]> seeds() {
                return List.of();
            }

            @Override
            public boolean accept(byte[] input) {
                return "x".repeat(input[0] << 20).isEmpty();
            }
        };

        assertThatThrownBy(() -> TargetRunner.run(greedy, new byte[] {9})).hasMessageContaining("out of proportion");
    }

    @Test
    void anExceptionOfTheJdkIsNoRefusal() {
        assertThatThrownBy(() -> Refusals.attempt(new byte[0], () -> Integer.valueOf("x")))
                .isInstanceOf(NumberFormatException.class);
    }

    @Test
    void anExceptionThatWasOnlyLoggedIsAFault() {
        var bug = new IndexOutOfBoundsException();
        new Swallowed().getLoggerFactory().getLogger("io.kicker.any").debug("The connection failed", bug);

        assertThat(Swallowed.take()).isSameAs(bug);
    }

    @Test
    void aTableOfEmptyLinesOrOfCountlessColumnsCostsInProportion() {
        for (byte[] table :
                Target.texts("P" + "\n".repeat(20_000), "Title\na\t-\t1\nb" + "\t-\t".repeat(10_000) + "2\n")) {
            assertThatNoException().isThrownBy(() -> TargetRunner.run(new ImportTarget(), table));
        }
    }
}
