/** The IOC shell, which runs start-up scripts and what an operator types. */
@NullMarked
package io.kicker.ioc.internal.control.shell;

import org.jspecify.annotations.NullMarked;
