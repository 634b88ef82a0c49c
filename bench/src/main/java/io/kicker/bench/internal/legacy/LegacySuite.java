package io.kicker.bench.internal.legacy;

import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Findings;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.channel.Protocol;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.Profile;
import io.kicker.models.shared.study.Measurement;
import io.kicker.models.shared.study.Measurements;
import java.util.ArrayList;
import java.util.List;

/** The VAX, FNP and DXU tests: published, simulated and live. It also holds each link to its model's prediction. */
public final class LegacySuite extends Suite {
    private static final String DESCRIPTION = """
            In the test 'links', users read waveforms through each link model in real time, beside the model's \
            prediction for messages of the same sizes. The others are the papers' tests: as published, as simulated, \
            and as live traffic with the same users and message sizes, both plain and through the model (+link). In \
            those, a slow link's clock runs up to 40 times as fast as the wall's, and the rate is by that clock; in \
            a one-way test, the small messages that go the other way are free. The model runs in a proxy inside the \
            client. One operation is one reply. Each reply's length and last element are checked.""";

    /** By the link's clock, whereas {@link RowMetric#RATE} is by real time. */
    static final RowMetric RATE = new RowMetric("linkRate", "replies/s");

    static final RowMetric PREDICTED = new RowMetric("predictedRate", "predicted");

    private static final String LINKS = "links";
    private static final String PAPER = "paper";
    private static final String PUBLISHED = "published";
    private static final String SIMULATED = "simulated";
    private static final String THROUGH = "+link";
    private static final double TURN_LENGTH = 2;

    /** So many take seconds to connect, in every turn. */
    private static final int MANY_USERS = 50;

    /** Enough users for each link, and not this host's latency, to set the pace. */
    private static final List<TrafficPattern> EACH_LINK = List.of(
            TrafficPattern.exchange("vax", 4, 1, 64),
            TrafficPattern.exchange("vsystem", 2, 10, 64),
            TrafficPattern.exchange("fnp,baud=9600", 6, 1, 64),
            TrafficPattern.exchange("dxu", 4, 1, 4000),
            TrafficPattern.exchange("serial", 4, 1, 64),
            TrafficPattern.exchange("wan", 1, 10, 8000),
            TrafficPattern.exchange("gateway", 4, 10, 800));

    public LegacySuite() {
        super("legacy", "Historical links", DESCRIPTION);
        client(LIBRARY_CLIENT);
        tabulate(RATE, PREDICTED);
        plot(LINKS, "Replies per second through each link", "", RATE);
        plot("vax-dmf", "VAX terminal output on a DMF, 150-byte writes", "lines", RATE);
        plot("vax-lat", "VAX terminal output over LAT, 150-byte writes", "lines", RATE);
        plot("fnp-interactive", "FNP transactions of 96 users", "seconds of thinking", RATE);
        plot("fnp-output", "FNP output, 1512-character writes", "users", RATE);
        plot("fnp-bisync", "FNP bisync blocks", "users", RATE);
        plot("dxu-writes", "DXU Rx writes", "bytes in each write", RATE);
        plot("dxu-ways", "DXU TCP segments, one way and both ways", "directions", RATE);
        plot("dxu-clients", "DXU packets to campus clients", "clients", RATE);
    }

    private static List<PaperTestPoint> experiments(boolean quick) {
        return PaperTestPoint.all().stream()
                .filter(each -> each.quick() || !quick)
                .toList();
    }

    @Override
    public void plan(Plan plan) {
        MeasuredServer ioc = plan.firstIoc();
        for (TrafficPattern pattern : EACH_LINK) {
            for (Protocol protocol : protocols(plan.quick(), EACH_LINK.indexOf(pattern))) {
                Case linked = of(LINKS, pattern).over(protocol).in(pattern.link() + " " + protocol);
                plan.add(linked.longer(TURN_LENGTH).atFixedPace(), ioc, THROUGH);
            }
        }
        for (PaperTestPoint experiment : experiments(plan.quick())) {
            TrafficPattern pattern = experiment.pattern();
            for (Protocol protocol : protocols(plan.quick() || pattern.users() >= MANY_USERS, experiment.size())) {
                Case measured = of(experiment.test(), pattern).over(protocol).at(experiment.size());
                plan.add(measured.longer(TURN_LENGTH).atFixedPace(), ioc, THROUGH);
                // Users who think set the pace even without a link, so they keep its clock.
                double speed = pattern.thinkSeconds() > 0 ? pattern.speed() : 1;
                plan.add(measured.with("link", LinkBenchmark.PLAIN).with("speed", speed), ioc);
            }
        }
    }

    /** Where turns take too long for both protocols there is one, CA and PVA alternately. */
    private static List<Protocol> protocols(boolean one, int number) {
        return one ? List.of(PROTOCOLS.get(number % 2)) : PROTOCOLS;
    }

    private static Case of(String test, TrafficPattern pattern) {
        return Case.of(test, LinkBenchmark.class, "next")
                .with("link", pattern.link())
                .with("flow", pattern.flow())
                .with("users", pattern.users())
                .with("batch", pattern.batch())
                .with("bytes", pattern.bytes())
                .with("think", pattern.thinkSeconds())
                .with("speed", pattern.speed());
    }

    @Override
    public List<Row> fixedRows(boolean quick) {
        var catalog = new Catalog();
        List<Measurement> published = Measurements.published();
        var rows = new ArrayList<Row>();
        for (PaperTestPoint experiment : experiments(quick)) {
            Measurement figure = published.stream()
                    .filter(row -> row.id().equals(experiment.row()))
                    .findFirst()
                    .orElseThrow();
            double simulated = catalog.resolve(figure.model())
                    .run(figure.scenario(), figure.parameters(), Profile.DEFAULT_SEED)
                    .value(figure.metric());
            rows.add(fixed(experiment, PUBLISHED, figure.value()));
            rows.add(fixed(experiment, SIMULATED, simulated));
        }
        return rows;
    }

    private static Row fixed(PaperTestPoint experiment, String source, double figure) {
        var key = new RowKey(experiment.test(), PAPER, experiment.size(), source);
        return Row.fixed(key, RATE, experiment.toRate().applyAsDouble(figure));
    }

    /** The model's clock must keep up with many users' threads, all in the client. */
    @Override
    public boolean isPinned() {
        return false;
    }

    @Override
    public boolean warmsUp(Case measured) {
        return measured.key().test().equals(LINKS);
    }

    @Override
    public double warmUpShare() {
        return 0.3;
    }

    @Override
    protected void judge(Findings findings) {
        for (RowKey key : findings.rows().keys()) {
            if (key.test().equals(LINKS)) {
                findings.ratio(key, RATE, findings.rows().get(key, PREDICTED), "live over model")
                        .between(0.9, 1.1, key.series() + " is within 10% of the prediction");
            } else if (key.server().endsWith(THROUGH)) {
                String claim = key.test() + " " + key.size() + " " + key.series() + " is within 10% of the simulation";
                findings.ratio(key, key.in(PAPER).on(SIMULATED), RATE, "live over model")
                        .between(0.9, 1.1, claim);
            }
        }
    }
}
