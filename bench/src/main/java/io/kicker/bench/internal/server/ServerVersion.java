package io.kicker.bench.internal.server;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells a server's version from the libraries that it has loaded, and from what it has printed. Base's own banner stays
 * in its output buffer, so that is looked up in its library.
 */
final class ServerVersion {
    private static final Pattern BANNER = Pattern.compile("(?:EPICS R|Kicker )\\d+\\.[\\w.-]{0,30}\\w");
    private static final Pattern BASE_LIBRARY = Pattern.compile("/.*/libdbCore\\.so[\\d.]*");
    private static final Pattern BASE_RELEASE = Pattern.compile("EPICS R?\\d[\\w.-]{1,30}");
    private static final Pattern PVA_LIBRARY = Pattern.compile("lib(?:pvxs|pvAccess)\\.so\\.[\\d.]{1,20}");

    private ServerVersion() {}

    /** Empty if there is no sign of it. */
    static String of(String output, List<ProcessHandle> processes) {
        String maps = processes.stream()
                .map(process -> read("/proc/" + process.pid() + "/maps"))
                .collect(Collectors.joining());
        Optional<String> release = first(BASE_LIBRARY, maps)
                .flatMap(library -> first(BASE_RELEASE, read(library)))
                .or(() -> first(BANNER, output));
        return Stream.concat(release.stream(), first(PVA_LIBRARY, maps).stream())
                .collect(Collectors.joining(", "));
    }

    private static Optional<String> first(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group).findFirst();
    }

    private static String read(String file) {
        try {
            return Files.readString(Path.of(file), StandardCharsets.ISO_8859_1);
        } catch (IOException endedOrNotLinux) {
            return "";
        }
    }
}
