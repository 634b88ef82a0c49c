package io.kicker.system.fuzz;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.drivers.stream.internal.message.Mismatch;
import io.kicker.drivers.stream.internal.message.ValueSink;
import io.kicker.drivers.stream.internal.message.ValueSource;
import io.kicker.drivers.stream.internal.protocol.Command;
import io.kicker.drivers.stream.internal.protocol.ProtocolCall;
import io.kicker.drivers.stream.internal.protocol.ProtocolFile;
import io.kicker.drivers.stream.internal.protocol.StreamProtocol;
import io.kicker.ioc.fault.LoadException;
import io.kicker.limit.Settings;
import java.time.ZonedDateTime;
import java.util.List;

/**
 * A protocol file whose first line is a comment that also serves as an instrument's bytes. The first commands of its
 * protocol {@code p} print and match in both directions.
 */
final class StreamTarget implements Target {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2020-03-29T01:30+01:00[Europe/Zurich]");
    private static final ProtocolCall CALL = ProtocolCall.parse("p(65, a\\,b, %d)");
    private static final ValueSink SINK = (format, values) -> true;
    private static final int COMMANDS = 4;

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                "#V=1.5\nTerminator = CR LF; ReplyTimeout = ${1}0; a = 'V=' 0x20; q { out $a '?\\$2\\x41\\_'; }\n"
                        + "p { ExtraInput = Ignore; q; in 'V=%f' SKIP; event(1) 5; @init { wait 1; disconnect; } }",
                "#-12 0x1f 1e3 ab\np { in '%d %#i %!3f %?2s%*[^a-c]%=.1e%3c'; out '%+05d%#x%-8.3g%.2s%c%(A.B)o'; }",
                "#\02240101 12-3\nSeparator = ',\\_'; p { in '%+2D%#4b%m%2r%R'; out '%.3D%08B.!%.4m%#4.2r%8R'; }",
                "#ON03\np { in '%#{OFF=3|ON|\\?}%0<xor>'; out '%#{a|b=?}%#1.1<modbus>%+<-sum16>%-<hexlrc>'; }",
                "#a,b <t>x</t>\np { in '%#/,//%.1/<t>([[:alpha:]]+|\\d{2})<\\/t>/'; out '%s%#+-9.2/(.)/\\U1&\\1/'; }",
                "#2003-07-01 4:5:6.7 +0100\np { in '%T(%F %H:%M:%.S %z)'; out '%T(%+0100%c %j %-d %N)'; exec '%T'; }");
    }

    @Override
    public boolean accept(byte[] input) {
        StreamProtocol protocol;
        try {
            protocol = ProtocolFile.parse("fuzz.proto", input, new StreamLimits(Settings.ofProcess()))
                    .compile(CALL, () -> NOW);
        } catch (LoadException e) {
            Refusals.requireClear(input, e.fault().cause());
            return false;
        }
        String comment = Bytes.of(input).latin1().lines().findFirst().orElse("");
        var bytes = new Bytes(comment.replaceFirst("^#", ""));
        for (FormatValue value :
                List.of(bytes, new FormatValue.Whole(Long.MIN_VALUE), new FormatValue.Real(Double.NaN))) {
            protocol.commands().stream().limit(COMMANDS).forEach(command -> {
                try {
                    run(command, bytes, format -> List.of(value));
                } catch (FormatException e) {
                    Refusals.requireClear(input, String.valueOf(e.getMessage()));
                }
            });
        }
        return true;
    }

    private static void run(Command command, Bytes bytes, ValueSource source) {
        if (command instanceof Command.In in) {
            Mismatch mismatch = in.message().match(bytes, SINK, source);
            if (mismatch != null && mismatch.toString().lines().count() != 1) {
                throw new AssertionError("a mismatch takes more than a line: " + mismatch);
            }
            in.message().match(in.message().print(source), SINK, source);
        } else if (command instanceof Command.Out out) {
            out.message().recognize(bytes, SINK);
            out.message().recognize(out.message().print(source), SINK);
        }
    }

    /** A short format may stand for a message of 64 MiB, and reading a request may take ten million steps. */
    @Override
    public long allowance() {
        return 2L << 30;
    }
}
