package io.kicker.ioc.internal.launch;

import io.kicker.ioc.Ioc;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;

/** The life of an IOC that is its process's purpose. */
public final class IocProcess {
    /** What softIoc prints, and scripts wait for. */
    public static final String READY = "iocRun: All initialization complete";

    private IocProcess() {}

    /** Says that the IOC is serving, and has it closed when the process is told to end. */
    public static void announce(Ioc ioc, PrintWriter out) {
        Runtime.getRuntime().addShutdownHook(new Thread(ioc::close, "kicker-shutdown"));
        out.println(READY);
        out.flush();
    }

    /** Waits for the end of the input. */
    public static void awaitEnd(InputStream in) throws IOException {
        in.transferTo(OutputStream.nullOutputStream());
    }
}
