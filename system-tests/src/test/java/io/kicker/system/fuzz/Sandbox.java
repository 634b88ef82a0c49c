package io.kicker.system.fuzz;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.time.ManualClock;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A file system in memory. Whatever path an input names, absolute or not, is looked for in it and nowhere else. */
final class Sandbox {
    /** Ends one file of an input, and begins the next. */
    static final String NEXT_FILE = "\f";

    private final Path directory = Jimfs.newFileSystem(Configuration.unix()).getPath("/work");

    Path directory() {
        return directory;
    }

    /** Shares an input out among files, and gives the first. Those for which nothing is left are empty. */
    Path write(byte[] input, String... names) throws IOException {
        int from = 0;
        for (int i = 0; i < names.length; i++) {
            int to = from;
            while (to < input.length && (input[to] != NEXT_FILE.charAt(0) || i == names.length - 1)) {
                to++;
            }
            Files.write(directory.resolve(names[i]), Arrays.copyOfRange(input, from, to));
            from = Math.min(to + 1, input.length);
        }
        return directory.resolve(names[0]);
    }

    /** An IOC that lives here. It is only for checking, which starts no record and opens no socket. */
    IocBuilder ioc() {
        var nowhere = new PrintWriter(Writer.nullWriter());
        return Ioc.builder()
                .directory(directory)
                .environment(Map.of("TOP", "/work"))
                .network(MemoryIoc.NETWORK)
                .clock(new ManualClock(Instant.EPOCH))
                .console(nowhere, nowhere);
    }

    /** Whether none of the faults is an error. Each must have a clear cause. */
    static boolean isSound(byte[] input, List<Fault> faults) {
        faults.forEach(fault -> Refusals.requireClear(input, fault.cause()));
        return faults.stream().noneMatch(fault -> fault.level() == Fault.Level.ERROR);
    }
}
