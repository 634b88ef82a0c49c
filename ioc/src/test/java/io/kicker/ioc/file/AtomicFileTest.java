package io.kicker.ioc.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @TempDir
    Path folder;

    private static void replace(Path file, AtomicFile.Content content) throws IOException {
        AtomicFile.replace(file, name -> name + ".tmp", (draft, old) -> {}, content);
    }

    @Test
    void aWriteThatFailsLeavesTheOldFileAndNoDraft() throws IOException {
        Path file = Files.writeString(folder.resolve("values"), "old");

        assertThatThrownBy(() -> replace(file, out -> {
                    out.write('n');
                    throw new IOException("the disk is full");
                }))
                .hasMessage("the disk is full");

        assertThat(file).hasContent("old");
        assertThat(folder.resolve("values.tmp")).doesNotExist();
    }

    @Test
    void aLinkStaysAndTheDraftOfAKilledProcessIsNoObstacle() throws IOException {
        Path file = Files.writeString(folder.resolve("values"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        Files.writeString(folder.resolve("values.tmp"), "half of something");

        replace(link, out -> out.write("new".getBytes(UTF_8)));

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("new");
    }
}
