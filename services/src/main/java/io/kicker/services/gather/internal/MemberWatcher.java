package io.kicker.services.gather.internal;

import io.kicker.pvdata.Alarm;

/** Hears of a gather's members by their positions: on any thread, perhaps under a record's lock, each in order. */
interface MemberWatcher {
    /** A member's first reading is the one that it had already. */
    void update(int member, MemberReading reading);

    /** The member will give no reading for now. */
    void lost(int member, Alarm reason);
}
