package io.kicker.system.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.network.shared.Addresses;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Holds the listings in {@code docs/api} to the product. */
public class ApiListingTest {
    private static final Path ROOT = Path.of(Files.exists(Path.of("docs")) ? "." : "..");

    @Test
    void theJavaApiIsAsListed() throws Exception {
        assertListed("java.txt", new JavaListing(typesOutsideInternal()).lines());
    }

    @Test
    void theCommandsAreAsListed() throws IOException {
        assertListed("commands.txt", CommandListing.lines());
    }

    @Test
    void theServedNamesAndJsonKeysAreAsListed(@TempDir Path scratch) throws IOException {
        assertListed("names.txt", ServedListing.lines(scratch));
    }

    @Test
    void noPublicSignatureMentionsAnInternalOrThirdPartyType() throws Exception {
        assertThat(new JavaListing(typesOutsideInternal()).leaks()).isEmpty();
    }

    /** A signature with both kinds of leak, each inside a generic type. */
    public interface Leaky {
        List<? extends Addresses> parse(List<CommandLine[]> parsers);
    }

    @Test
    void aLeakIsFoundHoweverDeepItLies() {
        assertThat(new JavaListing(List.of(Leaky.class)).leaks())
                .contains(
                        Leaky.class.getName() + " mentions picocli.CommandLine",
                        Leaky.class.getName() + " mentions " + Addresses.class.getName());
    }

    private static void assertListed(String name, List<String> lines) throws IOException {
        var actual = new ArrayList<>(List.of("# Written by ApiListingTest; see docs/compatibility.md."));
        actual.addAll(lines);
        Files.write(
                Files.createDirectories(ROOT.resolve("system-tests/target/api")).resolve(name), actual);
        assertThat(Files.readAllLines(ROOT.resolve("docs/api").resolve(name)))
                .withFailMessage("""
                        docs/api/%s is not what Kicker offers now. From the project's root,
                            diff -ru docs/api system-tests/target/api    shows the change, and
                            cp system-tests/target/api/* docs/api        accepts it.
                        A break of what the manual shows needs a step in CHANGELOG.md: see docs/compatibility.md.""", name)
                .isEqualTo(actual);
    }

    private static List<Class<?>> typesOutsideInternal() throws IOException, ClassNotFoundException {
        var types = new ArrayList<Class<?>>();
        try (Stream<Path> modules = Files.list(ROOT)) {
            for (Path module : modules.toList()) {
                for (String name : typeNames(module.resolve("src/main/java"))) {
                    types.add(Class.forName(name));
                }
            }
        }
        return types;
    }

    private static List<String> typeNames(Path sources) throws IOException {
        if (!Files.isDirectory(sources)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(sources)) {
            return files.map(file -> sources.relativize(file).toString().replace(File.separatorChar, '.'))
                    .filter(name -> name.endsWith(".java") && !name.endsWith("-info.java"))
                    .filter(name -> !isHidden(name))
                    .map(name -> name.replaceFirst("\\.java$", ""))
                    .toList();
        }
    }

    static boolean isHidden(String typeName) {
        return typeName.contains(".internal.") || typeName.contains(".shared.");
    }
}
