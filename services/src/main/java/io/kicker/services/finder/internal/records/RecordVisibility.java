package io.kicker.services.finder.internal.records;

import io.kicker.channel.Caller;
import io.kicker.channel.Source;
import io.kicker.ioc.service.RecordInfo;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.services.finder.internal.item.IocLabels;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.store.Visibility;
import io.kicker.services.internal.access.RecordRights;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Hides the items of records that a caller may not read at this moment.
 *
 * @param channels all the IOC's channels
 */
public record RecordVisibility(Source channels, boolean hasRules, Caller caller) implements Visibility {
    public static Visibility of(ServiceContext context, Caller caller) {
        return caller.isExempt() ? ALL : new RecordVisibility(context.channels(), context.hasAccessRules(), caller);
    }

    /** The names of the records that a user without a name, on a host that no rule knows, may not read. */
    public static Set<String> restricted(ServiceContext context, List<RecordInfo> records) {
        if (!context.hasAccessRules()) {
            return Set.of();
        }
        var anyone =
                new RecordVisibility(context.channels(), true, Caller.anonymous(new InetSocketAddress(0).getAddress()));
        return records.stream()
                .map(RecordInfo::name)
                .filter(name -> !anyone.mayRead(name))
                .collect(Collectors.toSet());
    }

    @Override
    public boolean hides(Item item) {
        boolean restricted = item.valueOf(IocLabels.RESTRICTED) != null;
        return (hasRules || restricted) && (channels.has(item.name()) ? !mayRead(item.name()) : restricted);
    }

    @Override
    public boolean mayHide(Set<LabelKey> defined) {
        return hasRules || defined.contains(IocLabels.RESTRICTED);
    }

    private boolean mayRead(String name) {
        return RecordRights.mayRead(channels, name, caller);
    }
}
