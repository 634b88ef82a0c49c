package io.kicker.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's pages findable, and its links whole. */
class ManualTest {
    private static final Path ROOT = Path.of(Files.exists(Path.of("docs")) ? "." : "..");
    private static final Path README = ROOT.resolve("README.md");

    private static final Pattern FENCED = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern CODE = Pattern.compile("`[^`\n]*`");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!\\w+:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
    private static final Pattern ROW = Pattern.compile("(?m)^\\| \\[[^]]+]\\((docs/[^)]+)\\) \\|");

    @Test
    void theReadmesTableListsEachPageOnce() throws IOException {
        assertThat(ROW.matcher(prose(README)).results().map(row -> ROOT.resolve(row.group(1))))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(pages());
    }

    @Test
    void everyRelativeLinkLeadsToAFileAndItsHeading() throws IOException {
        var broken = new ArrayList<String>();
        int links = 0;
        for (Path page : Stream.concat(Stream.of(README, ROOT.resolve("CHANGELOG.md")), pages().stream())
                .toList()) {
            var link = RELATIVE_LINK.matcher(CODE.matcher(prose(page)).replaceAll(""));
            while (link.find()) {
                links++;
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                String anchor = link.group(2);
                if (!Files.exists(target) || (anchor != null && !anchors(target).contains(anchor))) {
                    broken.add(page.getFileName() + ": " + link.group());
                }
            }
        }
        assertThat(links).isGreaterThan(pages().size());
        assertThat(broken).isEmpty();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.walk(ROOT.resolve("docs"))) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }

    private static String prose(Path page) throws IOException {
        return FENCED.matcher(Files.readString(page)).replaceAll("");
    }

    /** As GitHub makes them, which numbers a heading that is repeated. */
    private static Set<String> anchors(Path page) throws IOException {
        var anchors = new HashSet<String>();
        var heading = HEADING.matcher(prose(page));
        while (heading.find()) {
            String plain = heading.group(1)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("(?U)[^\\w -]", "")
                    .replace(' ', '-');
            String anchor = plain;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = plain + "-" + repeat;
            }
        }
        return anchors;
    }
}
