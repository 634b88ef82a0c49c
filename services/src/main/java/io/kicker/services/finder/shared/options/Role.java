package io.kicker.services.finder.shared.options;

import java.util.Locale;

/** What a user may write. Each role includes those before it, and an admin is also every owner. */
public enum Role {
    TAG,
    PROPERTY,
    CHANNEL,
    ADMIN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
