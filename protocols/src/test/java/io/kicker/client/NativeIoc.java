package io.kicker.client;

import io.kicker.network.Network;
import io.kicker.network.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** An IOC of EPICS Base in another process, with either of its pvAccess servers. */
final class NativeIoc implements AutoCloseable {
    private static final String PVXS = """
            import signal, sys
            import pvxslibs.path
            from epicscorelibs import ioc
            ioc.start_ioc(dbs=[(sys.argv[1], "")],
                          extra_dbd_load=[("pvxsIoc.dbd", pvxslibs.path.dbd_path)],
                          extra_dso_load=["pvxslibs.lib.pvxsIoc"])
            signal.pause()
            """;

    private final Programs programs;
    private final String[] command;
    private Process process;

    NativeIoc(String kind, Network network, Path folder, String database) throws IOException {
        String file = Files.writeString(folder.resolve("test.db"), database).toString();
        programs = new Programs(network, folder);
        programs.set("PVXS_QSRV_ENABLE", "YES");
        command = kind.equals("softIocPVA")
                ? new String[] {kind, "-S", "-d", file}
                : new String[] {
                    Objects.requireNonNull(System.getenv("KICKER_TEST_PYTHON"), "KICKER_TEST_PYTHON is not set"),
                    "-c",
                    PVXS,
                    file
                };
        start();
    }

    void start() throws IOException {
        process = programs.start(command);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
