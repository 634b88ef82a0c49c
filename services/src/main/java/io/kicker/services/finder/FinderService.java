package io.kicker.services.finder;

import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.services.finder.internal.RunningFinder;
import java.io.Closeable;
import java.io.IOException;

/**
 * The service {@code finder}. It serves {@code cfService:query}, and {@code /ChannelFinder} if the IOC listens for
 * HTTP, and lists the IOC's records. Its options are:
 *
 * <ul>
 *   <li>{@code store}: a file, a JDBC URL, or {@code :memory:}. It is required.
 *   <li>{@code users}: the file of those who may write over HTTP.
 *   <li>{@code ioc-name}: the name under which the IOC's records are listed.
 *   <li>{@code max-results}: the most channels in one answer.
 *   <li>{@code recceiver}: the {@code [HOST:]PORT} at which to take other IOCs' records; 0 is any port. With it go
 *       {@code recceiver-announce}, {@code recceiver-id}, {@code recceiver-info} and {@code recceiver-env}.
 * </ul>
 */
public final class FinderService implements Service {
    @Override
    public String name() {
        return "finder";
    }

    @Override
    public Closeable start(ServiceContext context) throws IOException {
        return RunningFinder.start(context);
    }
}
