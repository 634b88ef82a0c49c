package io.kicker.system.hosts;

import io.kicker.system.hosts.FaultRig.Fault;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each fault once, with a short time-out. {@link LongHostFaultsTest} measures how soon things recover. */
@Tag("peers")
class HostFaultsTest {
    private static FaultRig rig;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        rig = new FaultRig(folder, "4");
    }

    @AfterAll
    static void stop() {
        if (rig != null) {
            rig.close();
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LOSS")
    void clientsLinksAndGathersReportTheLossAndThenShowFreshValues(Fault fault) {
        rig.cause(fault);
        rig.witnesses().await(Double::isNaN);
        rig.repair(fault);
        rig.awaitFreshValues();
    }

    @Test
    void valuesGetThroughWhilePacketsAreLost() {
        rig.cause(Fault.LOSS);
        try {
            rig.awaitAFreshValueEach();
        } finally {
            rig.repair(Fault.LOSS);
        }
        rig.awaitFreshValues();
    }
}
