package io.kicker.cli.internal.option;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/**
 * What a command may know of the process that it runs in. Tests give it their own.
 *
 * @param out for results
 * @param err for messages
 * @param terminal whether a person is watching, so that progress and prompts make sense
 */
public record Invocation(
        Map<String, String> environment, InputStream in, PrintWriter out, PrintWriter err, boolean terminal) {

    /** The root command, which holds the invocation for all those under it. */
    public interface Holder {
        Invocation invocation();
    }

    public static Invocation of(CommandSpec command) {
        return ((Holder) command.root().userObject()).invocation();
    }
}
