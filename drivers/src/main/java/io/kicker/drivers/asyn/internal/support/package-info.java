/** asyn's generic device support: the DTYPs that join records to the values of a named port. */
@NullMarked
package io.kicker.drivers.asyn.internal.support;

import org.jspecify.annotations.NullMarked;
