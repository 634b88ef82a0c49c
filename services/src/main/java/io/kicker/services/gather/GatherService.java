package io.kicker.services.gather;

import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.services.gather.internal.Gathers;
import java.io.Closeable;
import java.io.IOException;

/**
 * The service {@code gather}. Its options are:
 *
 * <ul>
 *   <li>{@code channel}: the name of its RPC channel; {@code gather} by default.
 *   <li>{@code read}: a glob of the PVs in other IOCs that callers on other hosts may read; none by default. It may
 *       be repeated.
 *   <li>{@code write}: a glob of the PVs in other IOCs that a put may reach; none by default. It may be repeated.
 *   <li>{@code prefix}: what the names of clients' gathers must start with.
 *   <li>{@code file}: a file of gathers to serve from the start. It may be repeated.
 *   <li>{@code store}: the file in which gathers are kept across restarts, on request.
 *   <li>{@code expiry}: the seconds after which an unused gather is deleted; 3600 by default.
 * </ul>
 */
public final class GatherService implements Service {
    @Override
    public String name() {
        return "gather";
    }

    @Override
    public Closeable start(ServiceContext context) throws IOException {
        return Gathers.start(context);
    }
}
