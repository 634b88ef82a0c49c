package io.kicker.system.fuzz;

import java.io.IOException;
import java.util.List;

/**
 * A start-up script, a second one and a database, checked as {@code kicker check} does. Every line is parsed, but only
 * the commands that shape loading are run.
 */
final class ScriptTarget implements Target {
    private final Sandbox sandbox = new Sandbox();

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                String.join(
                        Sandbox.NEXT_FILE,
                        """
                        #!../bin/ioc
                        epicsEnvSet("P", "Q1:") # why
                        cd "${TOP}"
                        iocshLoad b.cmd "N=1,M=$(P)"
                        dbLoadDatabase("x.dbd")
                        x_registerRecordDeviceDriver pdbbase
                        dbLoadRecords("c.db", "R=$(P)a")
                        iocInit
                        dbl > list 2>> errors
                        """,
                        "iocshRun 'epicsEnvSet A $(N)' N=2\n$(SKIP=#) dbpf a\\ b 1\nepicsEnvUnset P2\nexit\nnever\n",
                        "record(ai, $(R)) {}"),
                String.join(
                        Sandbox.NEXT_FILE,
                        "on error continue\n< b.cmd\ndbCreateRecord pdbbase ai a\ndbCreateAlias(pdbbase, a, b)\n",
                        "iocshCmd(\"dbLoadTemplate c.db\")\nafterIocRunning 'dbgf a'\nepicsThreadSleep 1e9\n",
                        "global {A=1}"));
    }

    @Override
    public boolean accept(byte[] input) throws IOException {
        return Sandbox.isSound(
                input,
                sandbox.ioc()
                        .script(sandbox.write(input, "st.cmd", "b.cmd", "c.db"))
                        .check());
    }

    /** As {@link TemplatesTarget#allowance}. */
    @Override
    public long allowance() {
        return 256 << 20;
    }
}
