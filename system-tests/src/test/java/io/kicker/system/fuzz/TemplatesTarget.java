package io.kicker.system.fuzz;

import io.kicker.ioc.internal.loading.check.FaultList;
import io.kicker.ioc.internal.loading.dbfile.DbHandler;
import io.kicker.ioc.internal.loading.dbfile.DbLoader;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The syntax of macros, substitutions and databases. An input is macros, a substitutions file and two templates. */
final class TemplatesTarget implements Target {
    private final Sandbox sandbox = new Sandbox();

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                String.join(
                        Sandbox.NEXT_FILE,
                        "P=Q1:, D=\"one, two\",E='$(P)',F=\\$x,G",
                        "global {N=1}\nfile a { pattern {R, V} {x, \"$(N)\"} {y 'z'} }\nfile \"b\" {{R=$(P)w,V=}} # end\n",
                        "record(ai, \"$(P)${R}\") {\n field(DESC, \"$(D=none) $(V$(W=)) $(X=$(Y),Y=2)\\x41\\n\")\n}\ninclude \"b\"\n",
                        "grecord(bo, $(R)b) { alias(\"$(R)c\") info(i, {a: [1, 'x', -.5e3,], \"b\": null}) }\n"),
                String.join(Sandbox.NEXT_FILE, "", "file /work/a { {} }", """
                        path "/work:.." addpath "."
                        menu(m) { choice(a, "A") include "b" }
                        breaktable(t) { 0 0, 0x10 1.5e1 }
                        recordtype(r) { field(VAL, DBF_LONG) { prompt("x") }
                        %#include <c.h>
                        }
                        device(ai, CONSTANT, d, "Soft") driver(d) registrar(r) function(f) variable(v, int) link(l, x)
                        record("#", x) alias(a, b)
                        """, "choice(b, \"B\")\r\n"));
    }

    @Override
    public boolean accept(byte[] input) throws IOException {
        sandbox.write(input, "macros", "rows", "a", "b");
        var environment = new Environment(Map.of("TOP", "/work"));
        environment.changeDirectory(sandbox.directory());
        var faults = new FaultList();
        Path rows = sandbox.directory().resolve("rows");
        Macros macros = Macros.parse(Target.text(input).split(Sandbox.NEXT_FILE, 2)[0]);
        new DbLoader(new Discarding(), environment, Faults.carryingOn(faults)).loadSubstitutions(rows, macros);
        return Sandbox.isSound(input, faults.toList());
    }

    /** Macros may rightly make a line grow as far as their limit. */
    @Override
    public long allowance() {
        return 256 << 20;
    }

    private static final class Discarding implements DbHandler {
        @Override
        public void record(String type, String name) {}

        @Override
        public void field(String name, String value) {}

        @Override
        public void info(String name, String value) {}

        @Override
        public void alias(String record, String alias) {}

        @Override
        public boolean delete(String name) {
            return true;
        }

        @Override
        public void breakTable(String name, double[] raw, double[] engineering) {}

        @Override
        public void menu(String name, List<String> choices) {}
    }
}
