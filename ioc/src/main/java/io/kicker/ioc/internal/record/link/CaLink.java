package io.kicker.ioc.internal.record.link;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A link that says CA, CP or CPP, or names a PV that the database lacks. */
final class CaLink extends PvLink {
    private static final int QUEUE_SIZE = 16;

    private final boolean namesProc;

    CaLink(LinkSite site, LinkTargets targets) {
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

    private static LinkTarget.Key keyOf(LinkSite site) {
        boolean reads = site.field().role() == LinkField.Role.INPUT;
        return new LinkTarget.Key(site.spec().pvName(), false, reads, QUEUE_SIZE, false, false);
    }

    @Override
    public boolean read(DbRecord owner, Sample into, boolean asText) {
        LinkUpdate update = present();
        if (update == null) {
            return false;
        }
        into.copyFrom(update.sample());
        if (asText && into.isArray()) {
            into.setArray(Conversions.convert(into.getArray(), ScalarType.STRING, USUAL_PRECISION));
        } else if (asText) {
            String text = update.label() == null ? Conversions.toText(into, USUAL_PRECISION) : update.label();
            into.setString(EpicsStrings.clip(text, EpicsStrings.SHORT));
        }
        // Channel Access carries no alarm message.
        Alarm alarm = update.sample().alarm();
        spec().inheritance().pass(alarm.condition(), alarm.severity(), "", owner);
        return true;
    }

    @Override
    public boolean write(DbRecord owner, Sample value) {
        return put(value, PUT) != null;
    }

    @Override
    public @Nullable CompletionStage<?> writeAndWait(DbRecord owner, Sample value) {
        try {
            return put(value, WAITING_PUT);
        } catch (ChannelException unconvertible) {
            return null;
        }
    }

    @Override
    public void forward(DbRecord owner) {
        if (namesProc && put(new Sample().setInteger(ScalarType.SHORT, 1), PUT) == null) {
            countFailure(isConnected());
        }
    }

    private @Nullable CompletionStage<?> put(Sample value, Request request) {
        LinkUpdate like = present();
        if (like == null || !canWrite()) {
            return null;
        }
        Object fitted = fit(value, like, Objects.requireNonNull(target()).capacity());
        return send(channel -> channel.put(fitted, request), request.blocks());
    }
}
