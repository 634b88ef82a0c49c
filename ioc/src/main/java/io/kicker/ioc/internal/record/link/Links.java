package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Source;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.ExternalLinks;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.network.Network;

/** Makes one database's Channel Access and JSON links. As in Base, none connects until the IOC runs. */
public final class Links implements ExternalLinks, AutoCloseable {
    private final LinkTargets targets;
    private final JsonLinks json;

    private Links(Database database, Source channels) {
        targets = new LinkTargets(database.engine(), channels);
        json = new JsonLinks(database.engine(), targets, database.baseDevices().states());
    }

    /**
     * Takes on the links of a database that has yet to be loaded.
     *
     * @param channels all the PVs of the IOC, which links reach without the network
     */
    public static Links serve(Database database, Source channels) {
        var links = new Links(database, channels);
        database.engine().setExternalLinks(links);
        return links;
    }

    /** Lets the links connect. A client is opened on the network when the first of them leads out of the IOC. */
    public void start(Network network) {
        targets.start(network);
    }

    @Override
    public RecordLink open(DbRecord owner, LinkField field, LinkSpec spec) {
        RecordLink filtered = FilteredLink.of(owner, spec);
        if (filtered != null) {
            return filtered;
        }
        var site = new LinkSite(owner, field, spec);
        return spec.form() == LinkSpec.Form.JSON
                ? json.parse(spec.target(), field.role()).apply(site)
                : new CaLink(site, targets);
    }

    @Override
    public void check(LinkField field, LinkSpec spec) {
        var unused = json.parse(spec.target(), field.role());
    }

    @Override
    public void close() {
        targets.close();
    }
}
