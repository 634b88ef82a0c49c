/** The clock that scans, delays and link models take their time from. */
@NullMarked
package io.kicker.ioc.time;

import org.jspecify.annotations.NullMarked;
