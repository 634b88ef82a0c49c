/** Subscriptions: how many updates arrive, and how late. */
@NullMarked
package io.kicker.bench.internal.monitor;

import org.jspecify.annotations.NullMarked;
