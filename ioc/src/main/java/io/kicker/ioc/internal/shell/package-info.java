/** The IOC shell, which runs start-up scripts and what an operator types. */
@NullMarked
package io.kicker.ioc.internal.shell;

import org.jspecify.annotations.NullMarked;
