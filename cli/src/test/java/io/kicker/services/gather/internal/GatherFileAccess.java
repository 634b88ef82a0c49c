package io.kicker.services.gather.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Lets the fuzz targets read files of gathers. */
public final class GatherFileAccess {
    private GatherFileAccess() {}

    public static void read(Path file) throws IOException {
        GatherFile.read(file, (query, sort) -> List.of("found"));
    }
}
