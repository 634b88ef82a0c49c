/** The motor record, and the simulated axes that it drives. */
@NullMarked
package io.kicker.ioc.internal.record.motor;

import org.jspecify.annotations.NullMarked;
