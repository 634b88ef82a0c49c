package io.kicker.drivers.stream.internal.binding;

import io.kicker.channel.ChannelException;
import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.Part;
import io.kicker.drivers.stream.internal.message.InMessage;
import io.kicker.drivers.stream.internal.message.Mismatch;
import io.kicker.drivers.stream.internal.message.ValueSink;
import io.kicker.drivers.stream.internal.message.ValueSource;
import io.kicker.drivers.stream.internal.protocol.Command;
import io.kicker.drivers.stream.internal.protocol.Handler;
import io.kicker.drivers.stream.internal.protocol.StreamProtocol;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.LoadException;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A protocol as one record uses it: each redirection has its field, and each {@code exec} its words. */
public final class BoundProtocol {
    private final StreamProtocol protocol;
    private final DeviceLink link;
    private final RecordValue own;
    private final Map<Format, Redirection> redirections = new HashMap<>();
    private final Map<Command, ExecLine> lines = new HashMap<>();
    private final Values normal = new Values(false);
    private final Values initial = new Values(true);
    private @Nullable Fault misfit;

    /**
     * It must not be called under a record's lock.
     *
     * @throws LoadException if a redirection names nothing, or a command can never run
     */
    public BoundProtocol(StreamProtocol protocol, DeviceLink link, RecordValue own) {
        this.protocol = protocol;
        this.link = link;
        this.own = own;
        protocol.commands().forEach(this::bind);
        protocol.on(Handler.INIT).forEach(this::bind);
        boolean fitsSoFar = misfit == null;
        for (Handler handler : EnumSet.complementOf(EnumSet.of(Handler.INIT))) {
            protocol.on(handler).forEach(this::bind);
        }
        // These handlers run only for a record that has failed anyway.
        if (fitsSoFar && misfit != null) {
            misfit = new Fault(Fault.Level.WARNING, misfit.location(), misfit.cause(), List.of());
        }
    }

    private void bind(Command command) {
        if (command instanceof Command.Out out) {
            bind(out.message().parts(), Direction.OUT);
        } else if (command instanceof Command.In in) {
            bind(in.message().parts(), Direction.IN);
        } else if (command instanceof Command.Exec exec) {
            lines.put(exec, new ExecLine(exec.message()));
            bind(exec.message().parts(), Direction.OUT);
        } else if (command instanceof Command.Event) {
            throw new LoadException(protocol.location(), "event needs a bus that has events, such as GPIB");
        }
    }

    private void bind(List<Part> parts, Direction direction) {
        for (Part part : parts) {
            if (!(part instanceof Format format)) {
                continue;
            }
            String name = format.redirection();
            if (name != null) {
                Redirection found = Redirection.find(link, name)
                        .orElseThrow(() -> new LoadException(format.location(), "there is no field or record " + name));
                redirections.put(format, found);
            }
            Direction use = format.compares() ? Direction.OUT : direction;
            if (misfit == null && !format.skips() && !targetOf(format).takes(format.type(), use)) {
                misfit = Fault.error(format.location(), refusal(format, use));
            }
        }
    }

    private Target targetOf(Format format) {
        return format.redirection() == null ? own : Objects.requireNonNull(redirections.get(format));
    }

    private String refusal(Format format, Direction direction) {
        String record = link.recordType() + (own.val.isArray() ? " of " + own.val.type() : "");
        return format + " cannot " + (direction == Direction.IN ? "be read into " : "show ")
                + Objects.requireNonNullElse(format.redirection(), "the " + record + " " + link.recordName());
    }

    public StreamProtocol protocol() {
        return protocol;
    }

    /** The first format that its record cannot take. As in StreamDevice, that fails only when it is reached. */
    public Optional<Fault> misfit() {
        return Optional.ofNullable(misfit);
    }

    /** What a format must scan to leave its target as it is; empty if that is not known. */
    public List<? extends FormatValue> present(Format format) {
        Target target = targetOf(format);
        try {
            if (format.compares() || target instanceof Redirection) {
                return initial.get(format);
            }
            return target.takes(format.type(), Direction.IN) ? target.present(format.type()) : List.of();
        } catch (ChannelException | FormatException e) {
            return List.of();
        }
    }

    /** Whether a format's value is in the protocol's own record, in whichever field. */
    public boolean isOwn(Format format) {
        return !(targetOf(format) instanceof Redirection redirection) || redirection.own();
    }

    /** Whether a reply has the form that a message expects. It stores nothing. */
    public boolean accepts(InMessage message, Bytes reply) {
        return message.match(reply, new Collector(), initial) == null;
    }

    /** Holds back what is scanned. */
    private final class Collector implements ValueSink {
        final List<Map.Entry<Format, List<FormatValue>>> scanned = new ArrayList<>();

        @Override
        public boolean put(Format format, List<FormatValue> values) {
            return scanned.add(Map.entry(format, values));
        }

        @Override
        public int capacity(Format format) {
            return normal.capacity(format);
        }
    }

    /** The record's values, for {@code @init} or for any other run. */
    public Values values(boolean forInit) {
        return forInit ? initial : normal;
    }

    /** Gives formats their values, and stores what they scan. */
    public final class Values implements ValueSource, ValueSink {
        private final boolean forInit;

        private Values(boolean forInit) {
            this.forInit = forInit;
        }

        /** @throws FormatException if the value cannot be had in the format's type */
        @Override
        public List<? extends FormatValue> get(Format format) {
            Target target = targetOf(format);
            if (!target.takes(format.type(), Direction.OUT)) {
                throw new FormatException(refusal(format, Direction.OUT));
            } else if (target instanceof Redirection to && to.isTime() && to.own() && !hasDeviceTime()) {
                return List.of(new FormatValue.Real(link.clock().epochNanos() / 1e9));
            }
            try {
                return target.get(format.type(), forInit);
            } catch (ChannelException e) {
                throw new FormatException(refusal(format, Direction.OUT) + ": " + e.getMessage());
            }
        }

        private boolean hasDeviceTime() {
            return own.field("TSE").getLong() != 0;
        }

        @Override
        public boolean put(Format format, List<FormatValue> values) {
            Target target = targetOf(format);
            try {
                return target.takes(format.type(), Direction.IN) && target.put(format.type(), values, forInit);
            } catch (ChannelException refused) {
                return false;
            }
        }

        @Override
        public int capacity(Format format) {
            return targetOf(format).capacity(format.type());
        }

        /** Matches a reply. If the value for another record is missing from it, that record alarms too. */
        public @Nullable Mismatch match(InMessage message, Bytes reply) {
            Mismatch mismatch = message.match(reply, this, this);
            if (mismatch != null && !forInit) {
                redirections.forEach((format, to) -> {
                    boolean isMissing = format.location().equals(mismatch.location())
                            && format.expected().equals(mismatch.expected());
                    if (isMissing && !to.own() && !format.skips()) {
                        to.field()
                                .processWithAlarm(new Alarm(Severity.INVALID, Condition.CALC, "no value in the reply"));
                    }
                });
            }
            return mismatch;
        }

        /** Matches input that may be meant for others, and so stores nothing unless all of it matches. */
        public boolean matchWhole(InMessage message, Bytes input) {
            var collector = new Collector();
            return message.match(input, collector, this) == null
                    && collector.scanned.stream().allMatch(entry -> put(entry.getKey(), entry.getValue()));
        }

        /** Whether a reply does not match, and would leave no value in another record. It stores nothing. */
        public boolean onlyFails(InMessage message, Bytes reply) {
            var collector = new Collector();
            return message.match(reply, collector, this) != null
                    && collector.scanned.stream()
                            .allMatch(entry -> entry.getKey().redirection() == null);
        }

        /** The name and arguments of a shell command. */
        public List<String> words(Command.Exec exec) {
            return Objects.requireNonNull(lines.get(exec)).print(this);
        }
    }
}
