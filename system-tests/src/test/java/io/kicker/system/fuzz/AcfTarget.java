package io.kicker.system.fuzz;

import io.kicker.ioc.internal.loading.check.FaultList;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.serving.access.acf.AcfParser;
import io.kicker.limit.Settings;
import java.io.ByteArrayInputStream;
import java.util.List;

/** A file of access rules, with macros if it has a dollar sign. Its hosts are not looked up. */
final class AcfTarget implements Target {
    private static final Macros MACROS = Macros.parse("P=Q1:,USER=ada");

    @Override
    public List<byte[]> seeds() {
        return Target.texts("""
                # who
                UAG(ops) {ada, "role/op", $(USER)}
                HAG(room) {desk1, 10.0.0.1} UAG(none)
                ASG(DEFAULT) { RULE(1, READ) }
                ASG("beam") { INPA("$(P)mode") INPU(x.VAL)
                  RULE(0, WRITE, TRAPWRITE) { UAG(ops, none) HAG(room) CALC("A=1&&U<2") }
                  RULE(+1, NONE, NOTRAPWRITE) { METHOD("x509") }
                }
                """, "LATER(a, 1.5) { b(c) { \"d\\\"\", e } }\r\nASG(g) { RULE(1, RPC) }");
    }

    @Override
    public boolean accept(byte[] input) {
        var faults = new FaultList();
        Macros macros = Target.text(input).contains("$") ? MACROS : null;
        AcfParser.parse(
                "rules",
                new LineReader(new ByteArrayInputStream(input), Settings.ofProcess()),
                macros,
                Faults.carryingOn(faults));
        return Sandbox.isSound(input, faults.toList());
    }
}
