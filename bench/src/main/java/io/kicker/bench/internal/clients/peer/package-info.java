/** Uses libraries that only benchmarks.jar has, so it is loaded by name. */
@NullMarked
package io.kicker.bench.internal.clients.peer;

import org.jspecify.annotations.NullMarked;
