package io.kicker.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds {@code docs/limits.md} to the {@link Limit} constants of every module. */
class LimitsPageTest {
    private static final Path ROOT = Path.of(Files.exists(Path.of("docs")) ? "." : "..");
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(EPICS_KICKER_MAX_\\w+)` \\| (.+?) \\|");

    @Test
    void thePageListsEachLimitOnceWithItsDefault() throws Exception {
        Map<String, String> listed = ROW.matcher(Files.readString(ROOT.resolve("docs/limits.md")))
                .results()
                .collect(Collectors.toMap(row -> row.group(1), row -> row.group(2)));
        List<Limit> declared = declared();

        assertThat(declared)
                .extracting(Limit::variable)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(listed.keySet());
        assertThat(declared)
                .allSatisfy(limit -> assertThat(amount(listed.getOrDefault(limit.variable(), ""), limit))
                        .as(limit.variable())
                        .isEqualTo(limit.standard()));
    }

    /** Reads {@code 1,000}, {@code 16 MiB} or {@code heap / 4}. */
    private static long amount(String text, Limit limit) {
        return text.startsWith("heap / ")
                ? Math.min(limit.ceiling(), Runtime.getRuntime().maxMemory() / Integer.parseInt(text.substring(7)))
                : Settings.of(Map.of(limit.variable(), text.replace(",", ""))).getLong(limit);
    }

    static List<Limit> declared() throws Exception {
        var declared = new ArrayList<Limit>();
        for (Path source : sourcesThatDeclareLimits()) {
            List<Limit> constants = constantsOf(classOf(source));
            assertThat(constants).as("the Limit constants of %s", source).isNotEmpty();
            declared.addAll(constants);
        }
        return declared;
    }

    private static List<Path> sourcesThatDeclareLimits() throws IOException {
        var declaring = new ArrayList<Path>();
        try (Stream<Path> sources = Files.find(ROOT, 20, (path, attributes) -> isMainSource(path))) {
            for (Path source : sources.toList()) {
                if (Files.readString(source).contains(" Limit.of") && !source.endsWith("Limit.java")) {
                    declaring.add(source);
                }
            }
        }
        return declaring;
    }

    private static boolean isMainSource(Path path) {
        return slashed(path).contains("/src/main/java/io/kicker/")
                && slashed(path).endsWith(".java");
    }

    private static Class<?> classOf(Path source) throws ClassNotFoundException {
        return Class.forName(
                slashed(source).replaceAll(".*/src/main/java/|\\.java$", "").replace('/', '.'));
    }

    private static String slashed(Path path) {
        return path.toString().replace('\\', '/');
    }

    private static List<Limit> constantsOf(Class<?> owner) throws IllegalAccessException {
        var limits = new ArrayList<Limit>();
        for (Class<?> type : owner.getNestMembers()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getType() == Limit.class && Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    limits.add((Limit) field.get(null));
                }
            }
        }
        return limits;
    }
}
