package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Caller;
import java.net.InetAddress;

/**
 * All that a verdict depends on, besides the rules and their inputs.
 *
 * @param group the ASG that is asked for, which the rules may lack
 * @param level the field's
 */
record AccessQuery(String user, InetAddress address, String group, int level) {
    boolean is(Caller caller, String itsGroup, int itsLevel) {
        return level == itsLevel
                && group.equals(itsGroup)
                && user.equals(caller.user())
                && address.equals(caller.address());
    }
}
