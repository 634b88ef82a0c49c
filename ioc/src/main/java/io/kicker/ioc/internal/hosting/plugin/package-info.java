/** Finds and hosts plug-ins, Kicker's own and a stranger's alike. */
@NullMarked
package io.kicker.ioc.internal.hosting.plugin;

import org.jspecify.annotations.NullMarked;
