package io.kicker.bench.internal.codec;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.channel.Protocol;
import java.util.ArrayList;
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
    }

    @Override
    public List<Case> cases(ServerList servers, boolean quick) {
        MeasuredServer none = MeasuredServer.none(ServerList.KICKER);
        var cases = new ArrayList<Case>();
        for (String way : List.of("encode", "decode")) {
            for (int elements : quick ? List.of(1, 1000) : List.of(1, 1000, 100_000)) {
                for (Protocol protocol : PROTOCOLS) {
                    cases.add(Case.of(way, protocol.name(), elements, none, CodecBenchmark.class, way)
                            .with("protocol", protocol)
                            .with("elements", elements)
                            .longer(LENGTH)
                            .ofClient());
                }
            }
        }
        return cases;
    }

    @Override
    public double warmUpShare() {
        return LENGTH;
    }

    @Override
    public List<RowMetric> columns() {
        return List.of(RowMetric.RATE, RowMetric.OPERATION_TIME, RowMetric.ALLOCATION);
    }

    @Override
    public List<Figure> figures() {
        return List.of(
                new Figure("encode", "Messages encoded per second", "doubles in the value", RowMetric.RATE),
                new Figure("decode", "Messages decoded per second", "doubles in the value", RowMetric.RATE));
    }
}
