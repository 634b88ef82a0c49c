package io.kicker.ioc.internal.record.link;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;

/** Where a link is written. The links within a {@code calc} link share its site. */
record LinkSite(DbRecord owner, LinkField field, LinkSpec spec) {
    @Override
    public String toString() {
        return owner + "." + field;
    }
}
