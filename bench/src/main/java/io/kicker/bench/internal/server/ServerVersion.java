package io.kicker.bench.internal.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a server's version from what it prints as it starts, and from the pvAccess library that it has loaded. */
final class ServerVersion {
    private static final Pattern BANNER = Pattern.compile("(?:EPICS R|Kicker )\\d+\\.[\\w.-]{0,30}\\w");
    private static final Pattern LIBRARY = Pattern.compile("lib(?:pvxs|pvAccess)\\.so\\.[\\d.]{1,20}");

    private ServerVersion() {}

    /** Empty if there is no sign of it. */
    static String of(String output, List<ProcessHandle> processes) {
        Stream<MatchResult> libraries = processes.stream()
                .flatMap(process -> LIBRARY.matcher(maps(process)).results());
        return Stream.concat(BANNER.matcher(output).results().limit(1), libraries)
                .map(MatchResult::group)
                .distinct()
                .collect(Collectors.joining(", "));
    }

    private static String maps(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/maps"));
        } catch (IOException endedOrNotLinux) {
            return "";
        }
    }
}
