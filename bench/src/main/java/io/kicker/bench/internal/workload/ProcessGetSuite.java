package io.kicker.bench.internal.workload;

import io.kicker.bench.internal.result.NumberText;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.bench.internal.workload.ProcessGetBenchmark.Form;
import java.util.List;

/** Figure 3 of the NSLS-II paper: records processed and read per second against the number of channels. */
public final class ProcessGetSuite extends Suite {
    private static final String DESCRIPTION = """
            The client has many calc records processed and reads the results, as in Figure 3 of the NSLS-II paper. \
            One operation is one record, whose counter must have risen by exactly one. Servers are compared with a \
            write to PROC and a read, sent together. A server that acts on record[process=true] in a get also has a \
            line for that one message.""";

    private static final String TEST = "process-get";
    private static final int MANY = 1000;
    private static final List<Integer> CHANNELS = List.of(1, 10, 100, 1000, 10_000);
    private static final List<Integer> QUICK_CHANNELS = List.of(1, 100, 1000);

    public ProcessGetSuite() {
        super("process-get", "Process and get", DESCRIPTION);
        plot(TEST, "Records processed and read per second", "channels", RowMetric.RATE);
        plot(TEST, "Server CPU for each record", "channels", RowMetric.SERVER_CPU);
    }

    @Override
    public double spareTimeShare() {
        return HEADLINE_SHARE;
    }

    @Override
    public void plan(Plan plan) {
        for (int channels : plan.quick() ? QUICK_CHANNELS : CHANNELS) {
            Case sized = Case.of(TEST, ProcessGetBenchmark.class, "processGet")
                    .at("channels", channels)
                    .inShortTurns();
            for (Form form : Form.values()) {
                plan.addOnEachIoc(sized.in(form.label).with("form", form));
            }
        }
    }

    @Override
    protected void judge(Findings findings) {
        long most = findings.rows().sizes().stream().reduce((long) MANY, Math::max);
        for (String server : findings.rows().servers()) {
            caOverPva(findings, 1, server, "1 channel").atLeast(1, "CA is ahead of PVA on few channels");
            caOverPva(findings, most, server, NumberText.whole(most) + " channels")
                    .level("CA and PVA are level on many channels");
        }
    }

    private static Findings.Evidence caOverPva(Findings findings, long channels, String server, String at) {
        var ca = new RowKey(TEST, "CA", channels, server);
        return findings.ratio(ca, ca.in("PVA"), RowMetric.RATE, "CA over PVA at " + at);
    }
}
