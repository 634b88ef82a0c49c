package io.kicker.models.live;

import io.kicker.channel.Protocol;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.models.LinkModel;
import io.kicker.models.internal.live.MeterSource;
import io.kicker.models.internal.live.Meters;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.PacedLink;
import io.kicker.models.shared.Profile;
import io.kicker.network.Wire;
import java.io.Closeable;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A modelled link between an IOC and all its clients, on the IOC's clock. The IOC also serves the link's meters.
 *
 * <pre>{@code
 * Ioc ioc = LiveLink.of("fnp,baud=9600").attachTo(Ioc.builder()).load(Path.of("magnet.db")).start();
 * }</pre>
 */
public final class LiveLink {
    private final String specification;
    private final List<Path> pluginDirectories;
    private final String meterPrefix;

    private LiveLink(String specification, List<Path> pluginDirectories, String meterPrefix) {
        this.specification = specification;
        this.pluginDirectories = pluginDirectories;
        this.meterPrefix = meterPrefix;
    }

    /** A link as {@code --link} takes it: a model's name or a link file, then any {@code ,key=value}. */
    public static LiveLink of(String specification) {
        return new LiveLink(specification, List.of(), "link:");
    }

    /** A copy that adds these directories to the IOC's plug-ins, among which the model is looked for. */
    public LiveLink withPlugins(List<Path> directories) {
        return new LiveLink(specification, List.copyOf(directories), meterPrefix);
    }

    /** A copy whose meters' names start otherwise than with {@code link:}. */
    public LiveLink withMeterPrefix(String prefix) {
        return new LiveLink(specification, pluginDirectories, prefix);
    }

    /** Makes it an IOC's wire. A fault in the specification is reported when the IOC starts. */
    public IocBuilder attachTo(IocBuilder builder) {
        pluginDirectories.forEach(builder::plugins);
        var attachment = new Attachment();
        return builder.wire(attachment).service(attachment, Map.of());
    }

    /** Services start before the servers do, so the wire is there for the first client. */
    private final class Attachment implements Service, Wire {
        private volatile @Nullable Wire wire;

        @Override
        public String name() {
            return "link";
        }

        @Override
        public Closeable start(ServiceContext context) {
            Profile profile = new Catalog(context.plugins(LinkModel.class)).resolve(specification);
            var link = new PacedLink(profile, context.clock());
            var meters = new Meters(link, context.clock());
            context.serve(new MeterSource(meterPrefix, meters));
            wire = link;
            return () -> {
                meters.close();
                link.close();
            };
        }

        @Override
        public Tap open(Protocol protocol, InetSocketAddress peer) {
            return Objects.requireNonNull(wire).open(protocol, peer);
        }
    }
}
