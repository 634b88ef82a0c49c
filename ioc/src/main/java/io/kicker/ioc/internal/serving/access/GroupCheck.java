package io.kicker.ioc.internal.serving.access;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.internal.serving.access.acf.Acf;
import io.kicker.text.Printable;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the ASGs that records name and the rules lack. A misspelt one leaves its records to DEFAULT, unnoticed. */
final class GroupCheck {
    private GroupCheck() {}

    static void warnOfMissing(Acf acf, List<RecordView> records, Path file, Faults faults) {
        Set<String> known = new HashSet<>(acf.groups().keySet());
        known.add("");
        for (RecordView record : records) {
            String group = record.peek(record.type().common().asg);
            if (known.add(group)) {
                faults.warning(
                        Location.of(file.toString()),
                        "there is no ASG " + Printable.quote(group) + ", so DEFAULT applies to " + record
                                + " and any other record that names it");
            }
        }
    }
}
