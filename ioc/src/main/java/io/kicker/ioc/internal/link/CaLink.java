package io.kicker.ioc.internal.link;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.channel.internal.Conversions;
import io.kicker.ioc.internal.record.DbRecord;
import io.kicker.ioc.internal.record.LinkField;
import io.kicker.ioc.internal.record.Texts;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A link that says CA, CP or CPP, or names a PV that the database lacks. */
final class CaLink extends PvLink {
    private static final int QUEUE_SIZE = 16;

    private final boolean namesProc;

    CaLink(Site site, Targets targets) {
        super(site, targets, keyOf(site), "", site.spec().mode());
        namesProc = key().name().endsWith(".PROC");
        if (site.field().role() == LinkField.Role.FORWARD && !namesProc) {
            LoggerFactory.getLogger(CaLink.class)
                    .warn(
                            "{} does nothing: a forward link over Channel Access must name a PROC field, and {} is none",
                            site,
                            key().name());
        }
    }

    private static Target.Key keyOf(Site site) {
        boolean reads = site.field().role() == LinkField.Role.INPUT;
        return new Target.Key(site.spec().pvName(), false, reads, QUEUE_SIZE, false, false);
    }

    @Override
    public boolean read(DbRecord owner, Sample into, boolean asText) {
        Update update = present();
        if (update == null) {
            return false;
        }
        into.copyFrom(update.sample());
        if (asText && into.isArray()) {
            into.setArray(Conversions.convert(into.getArray(), ScalarType.STRING, USUAL_PRECISION));
        } else if (asText) {
            String text = update.label() == null ? Conversions.toText(into, USUAL_PRECISION) : update.label();
            into.setString(Texts.clip(text, Texts.SHORT));
        }
        // Channel Access carries no alarm message.
        Alarm alarm = update.sample().alarm();
        spec().inheritance().pass(alarm.condition(), alarm.severity(), "", owner);
        return true;
    }

    @Override
    public boolean write(DbRecord owner, Sample value) {
        return put(value, Request.DEFAULT) != null;
    }

    @Override
    public @Nullable CompletionStage<?> writeAndWait(DbRecord owner, Sample value) {
        try {
            return put(value, Request.BLOCKING);
        } catch (ChannelException unconvertible) {
            return null;
        }
    }

    @Override
    public void forward(DbRecord owner) {
        if (namesProc && put(new Sample().setInteger(ScalarType.SHORT, 1), Request.DEFAULT) == null) {
            countFailure(isConnected());
        }
    }

    private @Nullable CompletionStage<?> put(Sample value, Request request) {
        Update like = present();
        if (like == null || !canWrite()) {
            return null;
        }
        Map<String, Object> values = Map.of(
                "value", fit(value, like, Objects.requireNonNull(target()).capacity()));
        return send(route -> route.put(values, request), request.blocks());
    }
}
