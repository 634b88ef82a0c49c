package io.kicker.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.option.Invocation;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassDataTrainingTest {
    /** The launcher goes on without an archive if it fails, so nothing else would tell. */
    @Test
    void everyRehearsedCommandSucceeds(@TempDir Path directory) throws IOException, InterruptedException {
        var out = new StringWriter();
        var writer = new PrintWriter(out);
        new ClassDataTraining(new Invocation(Map.of(), InputStream.nullInputStream(), writer, writer, false))
                .runIn(
                        directory,
                        List.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Main.class.getName()));
        assertThat(out.toString()).contains("7.0 MINOR", "iocRun: All initialization complete", "a:trace");
    }
}
