/** What stands in for a facility's hardware and code, so that its databases run without them. */
@NullMarked
package io.kicker.ioc.internal.record.simulation;

import org.jspecify.annotations.NullMarked;
