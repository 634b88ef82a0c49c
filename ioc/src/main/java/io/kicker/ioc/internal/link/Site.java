package io.kicker.ioc.internal.link;

import io.kicker.ioc.internal.record.DbRecord;
import io.kicker.ioc.internal.record.LinkField;
import io.kicker.ioc.internal.record.LinkSpec;

/** Where a link is written. The links within a {@code calc} link share its site. */
record Site(DbRecord owner, LinkField field, LinkSpec spec) {
    @Override
    public String toString() {
        return owner + "." + field;
    }
}
