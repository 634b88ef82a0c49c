package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.serving.filter.Filters;
import io.kicker.pvdata.ScalarType;
import org.jspecify.annotations.Nullable;

/** A link in the same database that is read through filters, such as {@code wave.[2:5]}. Writes are not filtered. */
final class FilteredLink extends DatabaseLink {
    private final String text;
    private @Nullable Filters filters;

    FilteredLink(LinkSpec spec, FieldAddress address, String text) {
        super(spec, address);
        this.text = text;
        Filters.check(text, address.record().engine().clock());
    }

    /** They are fitted on first use, by when the target's type is settled. */
    private Filters filters() {
        if (filters == null) {
            FieldAddress field = local();
            filters = Filters.forReading(
                    text,
                    new Description(field.kind(), field.type(), field.capacity(), ""),
                    field.record().engine().clock());
        }
        return filters;
    }

    @Override
    public ScalarType type() {
        return (ScalarType) filters().describe().type();
    }

    @Override
    public int capacity() {
        return filters().describe().capacity();
    }

    @Override
    public boolean read(DbRecord owner, Sample into, boolean asText) {
        if (!super.read(owner, into, asText)) {
            return false;
        }
        filters().convert(into);
        return true;
    }
}
