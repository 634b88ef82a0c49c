package io.kicker.cli.internal.ioc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.cli.internal.option.Invocation;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServingIocTest {
    @Test
    void aSessionThatOutlastsItsInputIsStillToBeWaitedFor() throws InterruptedException {
        var nowhere = new PrintWriter(Writer.nullWriter());
        var session = new ServingIoc();
        var invocation = new Invocation(Map.of(), InputStream.nullInputStream(), nowhere, nowhere, false);

        session.readCommands(() -> null, invocation, true).join();

        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(session::await).isInstanceOf(InterruptedException.class);
        } finally {
            var unused = Thread.interrupted();
        }
    }
}
