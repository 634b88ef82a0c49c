package io.kicker.ioc.internal.hosting.launch;

import io.kicker.ioc.Ioc;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The life of an IOC that is its process's purpose. */
public final class IocProcess {
    private IocProcess() {}

    /** Has the IOC closed when the process is told to end. */
    public static void closeOnExit(Ioc ioc) {
        Runtime.getRuntime().addShutdownHook(new Thread(ioc::close, "kicker-shutdown"));
    }

    /** Waits for the end of the input. */
    public static void awaitEnd(InputStream in) throws IOException {
        in.transferTo(OutputStream.nullOutputStream());
    }
}
