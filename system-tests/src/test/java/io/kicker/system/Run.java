package io.kicker.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.cli.internal.Kicker;
import io.kicker.cli.internal.option.Invocation;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** What a command line did, when run inside the test's process. */
public record Run(int status, String out, String err) {
    public static Run kicker(String... args) {
        return kicker(Map.of(), "", args);
    }

    public static Run kicker(Map<String, String> environment, String input, String... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        var in = new ByteArrayInputStream(input.getBytes(UTF_8));
        var invocation = new Invocation(environment, in, new PrintWriter(out), new PrintWriter(err), false);
        return new Run(Kicker.run(invocation, args), out.toString(), err.toString());
    }
}
