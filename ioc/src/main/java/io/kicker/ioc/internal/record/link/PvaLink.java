package io.kicker.ioc.internal.record.link;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec.Inheritance;
import io.kicker.ioc.internal.record.engine.LinkSpec.Mode;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Request.Processing;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A {@code pva} link, with the options and alarms that PVXS gives it. */
final class PvaLink extends PvLink {

    private final String field;
    private final Inheritance inheritance;
    private final Processing processing;
    private final int order;
    private final boolean atomic;
    private final boolean takesTime;
    private final boolean retries;
    private final boolean defers;

    PvaLink(LinkSite site, LinkTargets targets, LinkField.Role role, PvaOptions options) {
        super(
                site,
                targets,
                keyOf(role, options),
                options.field(),
                Objects.requireNonNullElse(options.mode(), Mode.NPP));
        Mode mode = options.mode();
        field = options.field();
        inheritance = options.inheritance();
        processing = mode == null ? Processing.PASSIVE : mode == Mode.NPP ? Processing.NEVER : Processing.ALWAYS;
        order = options.order();
        atomic = options.is("atomic") && key().reads();
        takesTime = options.is("time");
        retries = options.is("retry");
        defers = options.is("defer");
        for (String setting : options.ignored()) {
            LoggerFactory.getLogger(PvaLink.class).warn("{} ignores {}, which a pva link does not take", site, setting);
        }
    }

    private static LinkTarget.Key keyOf(LinkField.Role role, PvaOptions options) {
        boolean reads = role == LinkField.Role.INPUT;
        int queueSize = reads ? options.queueSize() : 1;
        return new LinkTarget.Key(
                options.pv(), true, reads, queueSize, reads && options.is("pipeline"), options.is("local"));
    }

    @Override
    int order() {
        return order;
    }

    @Override
    boolean isAtomic() {
        return atomic;
    }

    @Override
    public boolean read(DbRecord owner, Sample into, boolean asText) {
        LinkUpdate update = present();
        if (update == null) {
            owner.raise(
                    Condition.LINK, Severity.INVALID, site.field() + (isConnected() ? " finds no value" : " Disconn"));
            if (takesTime) {
                owner.setTime(owner.engine().clock().epochNanos(), 0);
            }
            return false;
        }
        into.copyFrom(update.sample());
        if (asText && into.isArray()) {
            into.setArray(Conversions.convert(into.getArray(), ScalarType.STRING, USUAL_PRECISION));
        } else if (asText) {
            into.setString(update.label() == null ? textOf(into) : update.label());
        }
        Alarm alarm = into.alarm();
        if (inheritance == Inheritance.MS || (inheritance == Inheritance.MSI && alarm.severity() == Severity.INVALID)) {
            owner.raise(Condition.LINK, alarm.severity(), alarm.message());
        }
        if (takesTime) {
            owner.setTime(into.epochNanos(), into.userTag());
        }
        return true;
    }

    /** PVXS gives a real number six significant digits, less any zeros at their end. */
    private static String textOf(Sample value) {
        if (!value.type().isFloating() || !Double.isFinite(value.getDouble())) {
            return Conversions.toText(value, 0);
        }
        return String.format(Locale.ROOT, "%g", value.getDouble())
                .replaceFirst("(?:(\\.\\d*[1-9])|\\.)0*(e|$)", "$1$2");
    }

    @Override
    public boolean write(DbRecord owner, Sample value) {
        LinkTarget target = target();
        if (target == null || !(retries || present() != null)) {
            return false;
        }
        hold(target, value);
        if (!defers) {
            target.held().release();
            var unused = flush(false);
        }
        return true;
    }

    @Override
    public @Nullable CompletionStage<?> writeAndWait(DbRecord owner, Sample value) {
        LinkTarget target = target();
        if (target == null || present() == null || defers) {
            return null;
        }
        hold(target, value);
        target.held().release();
        return flush(true);
    }

    private void hold(LinkTarget target, Sample value) {
        if (target.held().add(field, value, processing)) {
            countFailure(false);
        }
    }

    @Override
    public void forward(DbRecord owner) {
        LinkTarget target = target();
        if (target == null || !(retries || isConnected())) {
            owner.raise(Condition.LINK, Severity.INVALID, "Disconn");
            countFailure(false);
            return;
        }
        target.held().addProcessing();
        target.held().release();
        var unused = flush(false);
    }

    @Override
    void connectionChanged() {
        var unused = flush(false);
    }

    /** Sends what is due, if the PV is connected. */
    private @Nullable CompletionStage<?> flush(boolean awaited) {
        LinkTarget target = Objects.requireNonNull(target());
        LinkUpdate whole = target.latest();
        HeldWrites.Put put = whole == null ? null : target.held().take();
        if (whole == null || put == null) {
            return null;
        } else if (put.values().isEmpty()) {
            return send(LinkChannel::process, awaited);
        }
        Request request = requestFor(put.processing(), awaited);
        return send(channel -> channel.put(byPath(put.values(), whole), request), awaited);
    }

    private static Request requestFor(Processing processing, boolean awaited) {
        Request request = awaited ? WAITING_PUT : PUT;
        return processing == Processing.PASSIVE
                ? request
                : request.withOption("process", Boolean.toString(processing == Processing.ALWAYS));
    }

    private static Map<String, Object> byPath(Map<String, Sample> values, LinkUpdate whole) {
        Map<String, Object> fitted = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            LinkUpdate like = whole.select(name);
            if (like == null) {
                throw new ChannelException("it has no " + whole.pathOfValue(name) + " that a record can write");
            }
            fitted.put(whole.pathOfValue(name), fit(value, like, 0));
        });
        return fitted;
    }
}
