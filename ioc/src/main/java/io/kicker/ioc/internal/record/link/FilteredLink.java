package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.DatabaseLink;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.ioc.internal.serving.filter.FilteredName;
import io.kicker.ioc.internal.serving.filter.Filters;
import io.kicker.pvdata.ScalarType;
import org.jspecify.annotations.Nullable;

/** A link in the same database that is read through filters, such as {@code wave.[2:5]}. Writes are not filtered. */
final class FilteredLink extends DatabaseLink {
    private final String text;
    private @Nullable Filters filters;

    private FilteredLink(LinkSpec spec, FieldAddress address, String text) {
        super(spec, address);
        this.text = text;
        Filters.check(text, address.record().engine());
    }

    /** Null unless the link names a field of the owner's database, with filters. */
    static @Nullable RecordLink of(DbRecord owner, LinkSpec spec) {
        FilteredName name = spec.mayBeLocal() ? FilteredName.of(spec.pvName()) : null;
        FieldAddress target = name == null ? null : owner.engine().directory().address(name.field());
        if (name == null || target == null) {
            return null;
        }
        var link = new FilteredLink(spec, target, name.filters());
        LockSet.join(owner, target.record());
        return link;
    }

    /** They are fitted on first use, by when the target's type is settled. */
    private Filters filters() {
        if (filters == null) {
            FieldAddress field = local();
            filters = Filters.forReading(
                    text,
                    new Description(field.kind(), field.type(), field.capacity(), ""),
                    field.record().engine());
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
