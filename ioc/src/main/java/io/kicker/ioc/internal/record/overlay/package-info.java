/** What a user says of a simulation's readings, in {@code sim:FIELD} info tags. */
@NullMarked
package io.kicker.ioc.internal.record.overlay;

import org.jspecify.annotations.NullMarked;
