/** The servers that are measured: child processes on private ports, or IOCs elsewhere. */
@NullMarked
package io.kicker.bench.internal.server;

import org.jspecify.annotations.NullMarked;
