package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Request.Processing;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code pva} links have written to one PV and not yet sent, because they defer or it is not connected. */
final class HeldWrites {
    private Map<String, Sample> values = new LinkedHashMap<>();
    private Processing processing = Processing.PASSIVE;
    private boolean due;

    /** One put: the newest value for each field. With no values, it only processes. */
    record Put(Map<String, Sample> values, Processing processing) {}

    /**
     * If links disagree about processing, asking for it prevails over forbidding it, and both over saying nothing.
     *
     * @return whether it replaced a value
     */
    synchronized boolean add(String field, Sample value, Processing wanted) {
        if (wanted != Processing.PASSIVE && processing != Processing.ALWAYS) {
            processing = wanted;
        }
        return values.put(field, new Sample().copyFrom(value)) != null;
    }

    synchronized void addProcessing() {
        processing = Processing.ALWAYS;
    }

    /** Says that what is held is to be sent as soon as it can be. */
    synchronized void release() {
        due = true;
    }

    /** Null unless a put has been released. */
    synchronized @Nullable Put take() {
        if (!due) {
            return null;
        }
        var put = new Put(values, processing);
        values = new LinkedHashMap<>();
        processing = Processing.PASSIVE;
        due = false;
        return put;
    }
}
