/** The device support and routines of the iocStats module, and the status PVs that use them. */
@NullMarked
package io.kicker.services.iocstats.internal;

import org.jspecify.annotations.NullMarked;
