package io.kicker.system.endurance;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The records that the long runs serve. */
final class Databases {
    private Databases() {}

    /** A double named {@code level} and an array of bytes named {@code image}, as a {@link Bystander} needs. */
    static String levelAndImage(int imageBytes) {
        return "record(ao, level) {}\n" + image("image", imageBytes);
    }

    static String image(String name, int bytes) {
        return "record(waveform, %s) { field(FTVL, UCHAR) field(NELM, %d) }\n".formatted(name, bytes);
    }

    static String records(String type, List<String> names, String fields) {
        return names.stream()
                .map(name -> "record(" + type + ", \"" + name + "\") { " + fields + " }\n")
                .collect(Collectors.joining());
    }

    static List<String> names(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
    }
}
