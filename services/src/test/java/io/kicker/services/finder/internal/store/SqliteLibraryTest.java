package io.kicker.services.finder.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteLibraryTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"tmp", "missing"})
    void aStoreNeedsNoTemporaryFolderAndAKilledProcessLeavesNothing(String tmpdir) throws Exception {
        Files.createDirectory(folder.resolve("tmp"));
        Process writer = start(EndlessWriter.class, tmpdir);
        try {
            assertThat(writer.inputReader().lines().anyMatch(EndlessWriter.DONE::equals))
                    .isTrue();
        } finally {
            writer.destroyForcibly().waitFor();
        }
        try (var files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allMatch(file -> file.getFileName().toString().startsWith("store"));
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aProgramThatHasUsedSqliteItselfKeepsItsOneCopyOfTheLibrary() throws Exception {
        Process writer = start(SqliteUser.class, ".");
        try {
            assertThat(writer.inputReader().lines().anyMatch(EndlessWriter.DONE::equals))
                    .isTrue();
            assertThat(Files.readAllLines(Path.of("/proc/" + writer.pid() + "/maps")))
                    .filteredOn(mapping -> mapping.contains("libsqlitejdbc") && mapping.contains("r-xp"))
                    .hasSize(1);
        } finally {
            writer.destroyForcibly().waitFor();
        }
    }

    private Process start(Class<?> main, String tmpdir) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder.resolve(tmpdir),
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        folder.resolve("store").toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    static final class SqliteUser {
        private SqliteUser() {}

        public static void main(String[] args) throws SQLException {
            DriverManager.getConnection("jdbc:sqlite::memory:").close();
            EndlessWriter.main(args);
        }
    }
}
