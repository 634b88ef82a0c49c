package io.kicker.cli.internal.ioc;

import io.kicker.ioc.shared.output.IocOutput;
import io.kicker.ioc.shared.output.Topic;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.slf4j.LoggerFactory;

/** Fits a process whose purpose is to serve. An IOC that is embedded in a program does none of this. */
public final class IocProcess {
    private IocProcess() {}

    /**
     * Takes the process over, which only its main method may do: the standard streams no longer block, and a failure
     * that would leave it alive but useless ends it.
     *
     * @return what is now behind the standard streams, whose writers are to be the IOC's console
     * @throws IllegalArgumentException if the limit on the output has a bad value
     */
    public static IocOutput takeOver() {
        IocOutput output = IocOutput.toConsole(writer(FileDescriptor.out), writer(FileDescriptor.err));
        System.setOut(output.stream(Topic.STDOUT));
        System.setErr(output.stream(Topic.ERRORS));
        Runtime.getRuntime().addShutdownHook(new Thread(output::close, "kicker-last-output"));
        DeathWatch.start(output);
        HeapTrimmer.start();
        return output;
    }

    /** Lets the process outlive the terminal that started it, as softIoc does. */
    static void ignoreHangUp() {
        // Through reflection, since javac warns of any use of these classes, although the JDK keeps them for this
        // purpose.
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance("HUP"),
                            handler.getField("SIG_IGN").get(null));
        } catch (ReflectiveOperationException e) {
            LoggerFactory.getLogger(IocProcess.class).debug("SIGHUP cannot be ignored here", e);
        }
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), false, StandardCharsets.UTF_8);
    }
}
