package io.kicker.drivers.stream;

import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.drivers.stream.internal.protocol.ProtocolCall;
import io.kicker.drivers.stream.internal.protocol.ProtocolFile;
import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds the faults of a protocol file, without the records that use it. */
public final class ProtocolCheck {
    /** An argument may be a number, a word, a format's letter, a string or nothing. */
    private static final List<String> STAND_INS = List.of("1", "a", "f", "\"a\"", "");

    private static final int MOST_ARGUMENTS = 9;

    private ProtocolCheck() {}

    /** The first fault in the file's structure; or else the first of each protocol that no arguments would mend. */
    public static List<Fault> faultsOf(Path path, Settings settings) {
        try {
            ProtocolFile file = ProtocolFile.read(path, new StreamLimits(settings));
            return file.names().stream()
                    .flatMap(name -> faultOf(file, name).stream())
                    .distinct()
                    .toList();
        } catch (LoadException e) {
            return List.of(e.fault());
        } catch (IOException e) {
            String cause = Files.exists(path) ? e.getMessage() : "no such file";
            return List.of(Fault.error(Location.of(path.toString()), "cannot be read: " + cause));
        }
    }

    private static Optional<Fault> faultOf(ProtocolFile file, String name) {
        var faults = new ArrayList<Fault>();
        for (String argument : STAND_INS) {
            try {
                file.compile(
                        new ProtocolCall(name, Collections.nCopies(MOST_ARGUMENTS, argument)),
                        () -> ZonedDateTime.now(ZoneId.systemDefault()));
                return Optional.empty();
            } catch (LoadException e) {
                faults.add(e.fault());
            }
        }
        return Optional.of(faults.get(0));
    }
}
