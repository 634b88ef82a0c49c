package io.kicker.services.iocstats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.ioc.service.LoadContext;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.text.Printable;
import java.io.Closeable;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** The status PVs: ordinary records, with the names that iocStats has made usual. */
public final class StatusRecords implements Service {

    /** With the longest of the names, 43 characters make the 60 that a record's name may have. */
    private static final Pattern PREFIX = Pattern.compile("[^\\s.\"'\\\\$]{1,43}");

    @Override
    public String name() {
        return "status-pvs";
    }

    @Override
    public void load(LoadContext context) {
        String prefix =
                context.options().getOrDefault("prefix", List.of("")).get(0).replaceFirst(":$", "");
        context.loadText(database(prefix), Map.of("P", prefix));
    }

    @Override
    public Closeable start(ServiceContext context) {
        return () -> {};
    }

    /** The records' text, in which {@code $(P)} stands for the prefix, which is checked here. */
    private static String database(String prefix) {
        if (!PREFIX.matcher(prefix).matches()) {
            throw new IllegalArgumentException("the prefix of the status PVs is " + Printable.quote(prefix)
                    + ", but must be 1 to 43 characters with no blank, dot, quote, backslash or $");
        }
        return Uncheck.get(() -> IOUtils.toString(StatusRecords.class.getResource("status.db"), UTF_8));
    }
}
