/** Runs users' device support and routines, where they cannot hold up anything else. */
@NullMarked
package io.kicker.ioc.internal.record.driver;

import org.jspecify.annotations.NullMarked;
