/** Runs an IOC as a process of its own. */
@NullMarked
package io.kicker.ioc.internal.launch;

import org.jspecify.annotations.NullMarked;
