package io.kicker.ioc.internal.control.autosave.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.kicker.limit.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestFileTest {
    @TempDir
    Path directory;

    private final List<String> warnings = new ArrayList<>();

    private List<String> read(String text) throws IOException {
        Files.writeString(directory.resolve("top.req"), text);
        Files.writeString(directory.resolve("axis.req"), "$(P)$(M).VELO\n");
        return RequestFile.read(
                "top.req",
                "P=x:",
                List.of(directory),
                Settings.ofProcess(),
                (place, cause) -> warnings.add(place.line() + ": " + cause));
    }

    @Test
    void takesIncludesInAllTheWaysThatPeopleWriteThem() throws IOException {
        assertThat(read("""
                # $(UNDEFINED) in a comment
                $(P)gain   # nor $(HERE)
                  filename.VAL$
                $(P)gain
                file axis.req P=$(P),M=1
                file "axis.req", P=$(P), M=2
                file axis.req P=$(P) M=3 # third
                  file axis.req "P=y:,M = 4"
                """))
                .containsExactly("x:gain", "filename.VAL$", "x:1.VELO", "x:2.VELO", "x:3.VELO", "y:4.VELO");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aFaultyLineCostsOnlyItself() throws IOException {
        assertThat(read("a\nfile none.req\n$(Q)b\nc\n")).containsExactly("a", "c");
        assertThat(warnings).hasSize(2);
        assertThat(warnings.get(0)).startsWith("2: no such request file: none.req");
        assertThat(warnings.get(1)).startsWith("3: ").contains("Q");
    }

    @Test
    void aFileThatIncludesItselfIsRefused() {
        assertThatIOException()
                .isThrownBy(() -> read("file ./top.req P=$(P=x)$(P=x)\n"))
                .withMessageContaining("includes itself");
    }
}
