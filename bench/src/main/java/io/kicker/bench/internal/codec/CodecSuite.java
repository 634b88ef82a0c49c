package io.kicker.bench.internal.codec;

import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import java.util.List;

/** Time and garbage for one message. */
public final class CodecSuite extends Suite {
    private static final String DESCRIPTION = """
            Kicker's codecs write the reply to a get, with alarm and time, into a buffer, or read it from there. One \
            operation is one message. No server takes part. The PVA rows use the codec that takes any structure, \
            which the server and the client bypass for plain values.""";

    /** With nothing else to wake or wait for, short turns give steady figures. */
    private static final double LENGTH = 0.5;

    public CodecSuite() {
        super("codec", "Encoding and decoding", DESCRIPTION);
        client("none");
        tabulate(RowMetric.RATE, RowMetric.OPERATION_TIME, RowMetric.ALLOCATION);
        plot("encode", "Messages encoded per second", "doubles in the value", RowMetric.RATE);
        plot("decode", "Messages decoded per second", "doubles in the value", RowMetric.RATE);
    }

    @Override
    public void plan(Plan plan) {
        MeasuredServer none = MeasuredServer.none(ServerList.KICKER);
        for (String way : List.of("encode", "decode")) {
            for (int elements : plan.quick() ? List.of(1, 1000) : List.of(1, 1000, 100_000)) {
                Case measured = Case.of(way, CodecBenchmark.class, way).at("elements", elements);
                PROTOCOLS.forEach(protocol ->
                        plan.add(measured.over(protocol).longer(LENGTH).ofClient(), none));
            }
        }
    }

    @Override
    public double warmUpShare() {
        return LENGTH;
    }
}
