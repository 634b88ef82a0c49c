package io.kicker.system.fuzz;

import io.kicker.ioc.IocBuilder;
import java.io.IOException;
import java.util.List;

/** A database, checked as {@code kicker check} does: its fields' values, links, JSON links and groups. */
final class DatabaseTarget implements Target {
    private final Sandbox sandbox = new Sandbox();

    @Override
    public List<byte[]> seeds() {
        return Target.texts("""
                record(ai, a) { field(INP, "b.VAL CP MSI") field(SCAN, ".5 second") field(PREC, 0x3) field(HIHI, 1e3)
                  field(HHSV, MAJOR) field(LINR, SLOPE) field(TSEL, "b.TIME") field(FLNK, b) alias(c) }
                record(calcout, b) { field(CALC, "A>1?B:C") field(INPA, "3.5") field(OUT, "other CA") field(OOPT, 1) }
                record("*", a) { field(DESC, "again") }
                """, """
                record(ai, a) { field(INP, {calc: {expr: "A*B", args: [{pva: "x"}, 2], major: "A>1", prec: 2, time: "A"}}) }
                record(ao, b) { field(OUT, {pva: {pv: "y", field: "v", proc: "PP", sevr: "MS", Q: 2, defer: true}})
                  field(DOL, {const: 3}) field(SDIS, {state: "!s"}) }
                record(waveform, w) { field(FTVL, STRING) field(NELM, 4) field(INP, ["a", "b"]) }
                record(aai, f) { field(INP, "w.[1:2] NPP") }
                """, """
                record(ao, x) { info(Q:group, {g: {+id: "t:1.0", +atomic: true,
                  "a[1].b": {+channel: "VAL", +putorder: 0, +trigger: "*"}, "": {+type: "meta", +channel: "VAL"},
                  s: {+type: "structure", +id: "s"}, "s.p": {+type: "plain", +channel: "DESC", +trigger: "s.p,v"},
                  v: {+type: "any", +channel: "EGU"}, k: {+type: "const", +const: 1.5}, p: {+type: "proc", +channel: "PROC"}}})
                  info(Q:form, "Hex") info(Q:time:tag, "nsec:lsb:4") }
                """, """
                menu(menuScan) { choice(a, "Passive") choice(b, "Event") choice(c, "I/O Intr") choice(d, "2 Hz") }
                breaktable(t) { 0 0 1 2 }
                record(printf, p) { field(FMT, "%d %-5s") field(SIZV, 50) field(OUT, "@stdout") field(DTYP, stdio) }
                record(scalcout, s) { field(CALC, "AA+'x'") } record(transform, t) { field(CLCA, "B+1") }
                record(mbbo, m) { field(ZRST, on) field(ZRVL, 0xff) field(VAL, 0) } record(lso, l) { field(DOL, ["t"]) }
                record(int64in, i) { field(VAL, -9223372036854775808) } record(aSub, u) { field(FTA, UCHAR) field(NOA, 2) }
                """, """
                # A first line of comment asks for a simulation.
                record(ai, a) { field(DTYP, asynInt32) field(INP, "@asyn(port,0,1) VALUE") field(SCAN, "I/O Intr") }
                record(motor, m) { field(VELO, 2) field(MRES, 0.01) field(DIR, Neg) field(OUT, "#C0 S0 @") }
                record(unknown, u) { field(VAL, 1.5e3) field(ABC, "text") field(INPA, "a CP") }
                """);
    }

    @Override
    public boolean accept(byte[] input) throws IOException {
        IocBuilder ioc = sandbox.ioc().load(sandbox.write(input, "a.db"));
        return Sandbox.isSound(input, (Target.text(input).startsWith("#") ? ioc.simulate() : ioc).check());
    }

    /** As {@link TemplatesTarget#allowance}. */
    @Override
    public long allowance() {
        return 256 << 20;
    }
}
