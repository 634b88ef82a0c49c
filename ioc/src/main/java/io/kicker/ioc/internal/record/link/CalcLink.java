package io.kicker.ioc.internal.record.link;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Severity;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code calc} link: an expression over constants and other JSON links, on the way into a record or out of it. */
final class CalcLink extends RecordLink {
    private final LinkSite site;
    private final Formula formula;
    private final double[] arguments;
    private final Map<Integer, RecordLink> inputs;
    private final @Nullable RecordLink output;
    private final Sample passing = new Sample();
    private final Sample stamp = new Sample();
    private boolean stamped;
    private double result;

    /**
     * What the link does with its arguments.
     *
     * @param timeFrom the index of the argument whose time stamp it passes on, or -1
     */
    record Formula(
            @Nullable Expression value,
            @Nullable Expression major,
            @Nullable Expression minor,
            int timeFrom,
            Metadata metadata) {}

    /** The inputs are the links that fill in the arguments that are no constants, by index. */
    CalcLink(
            LinkSite site,
            Formula formula,
            double[] arguments,
            Map<Integer, RecordLink> inputs,
            @Nullable RecordLink output) {
        super(site.spec());
        this.site = site;
        this.formula = formula;
        this.arguments = arguments;
        this.inputs = inputs;
        this.output = output;
    }

    private Stream<RecordLink> parts() {
        return Stream.concat(inputs.values().stream(), Stream.ofNullable(output));
    }

    @Override
    public void start() {
        parts().forEach(RecordLink::start);
    }

    @Override
    public void close() {
        parts().forEach(RecordLink::close);
    }

    @Override
    public boolean isConnected() {
        return parts().allMatch(RecordLink::isConnected);
    }

    @Override
    public int capacity() {
        return 1;
    }

    @Override
    public Metadata metadata() {
        return formula.metadata();
    }

    @Override
    public boolean readTime(Sample into) {
        if (stamped) {
            into.setTime(stamp.epochNanos(), stamp.userTag());
        }
        return stamped;
    }

    @Override
    public boolean read(DbRecord owner, Sample into, boolean asText) {
        calculate(owner);
        into.setDouble(result);
        if (asText) {
            into.setString(Conversions.toText(into, PvLink.USUAL_PRECISION));
        }
        return true;
    }

    @Override
    public boolean write(DbRecord owner, Sample value) {
        result = Conversions.toDouble(value);
        calculate(owner);
        return output != null && output.write(owner, passing.setDouble(result));
    }

    private void calculate(DbRecord owner) {
        inputs.forEach((index, input) -> {
            if (!fetch(owner, index, input)) {
                owner.raise(Condition.LINK, Severity.INVALID, "field " + site.field());
            }
        });
        if (stamped && owner.type().common().wantsDeviceTime(owner)) {
            owner.setTime(stamp.epochNanos(), stamp.userTag());
        }
        if (formula.value() != null) {
            result = formula.value().evaluate(arguments, result);
        }
        // The messages are Base's.
        if (holds(formula.major())) {
            owner.raise(Condition.LINK, Severity.MAJOR, "post_major error");
        } else if (holds(formula.minor())) {
            owner.raise(Condition.LINK, Severity.MINOR, "post_minor error");
        }
    }

    /** An argument that cannot be read keeps its last value. */
    private boolean fetch(DbRecord owner, int index, RecordLink input) {
        try {
            if (!input.read(owner, passing, false)) {
                return false;
            }
            arguments[index] = Conversions.toDouble(passing);
        } catch (ChannelException unconvertible) {
            return false;
        }
        if (index == formula.timeFrom()) {
            stamped |= input.readTime(stamp);
        }
        return true;
    }

    private boolean holds(@Nullable Expression condition) {
        return condition != null && condition.evaluate(arguments, result) != 0;
    }
}
