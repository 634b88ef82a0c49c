/** The finder's channel on pvAccess. */
@NullMarked
package io.kicker.services.finder.internal.rpc;

import org.jspecify.annotations.NullMarked;
