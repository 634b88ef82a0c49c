/** Runs an IOC as a process of its own. */
@NullMarked
package io.kicker.ioc.internal.hosting.launch;

import org.jspecify.annotations.NullMarked;
