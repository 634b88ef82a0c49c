package io.kicker.cli.internal.ioc;

import io.kicker.ioc.IocBuilder;
import io.kicker.models.live.LiveLink;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that put a link model between an IOC and its clients. */
final class LinkOptions {
    @Option(
            names = "--link",
            paramLabel = "MODEL[,k=v...]",
            description = "Serve all clients through a link model; see 'kicker model list'.")
    @Nullable
    String link;

    @Option(
            names = "--link-prefix",
            paramLabel = "PREFIX",
            description = "What the PVs of that link's meters start with (default: link:).")
    String prefix = "link:";

    void applyTo(IocBuilder builder) {
        if (link != null) {
            LiveLink.of(link).withMeterPrefix(prefix).attachTo(builder);
        }
    }
}
