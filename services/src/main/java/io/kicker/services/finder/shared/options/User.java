package io.kicker.services.finder.shared.options;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import io.kicker.services.finder.internal.item.ItemTexts;
import java.util.List;

/** Someone who may change what is owned by their name or by one of their groups. */
public record User(String name, Role role, List<String> groups) {
    public void requireRole(Role needed) {
        if (role.compareTo(needed) < 0) {
            throw refusal("has the role " + role + ", and this needs the role " + needed);
        }
    }

    /** As in ChannelFinder, case counts in a user's name but not in a group's. */
    public boolean actsFor(String owner) {
        return role == Role.ADMIN || name.equals(owner) || groups.stream().anyMatch(owner.strip()::equalsIgnoreCase);
    }

    public void requireOwner(String owner, Object of) {
        if (!actsFor(owner)) {
            throw refusal("is not in the group " + ItemTexts.quote(owner) + ", the owner of " + of);
        }
    }

    private FinderException refusal(String why) {
        return new FinderException(Reason.NOT_ALLOWED, "the user " + ItemTexts.quote(name) + " " + why);
    }
}
