/** Whether an IOC keeps time, and answers its clients, whatever else it has to do. */
@NullMarked
package io.kicker.bench.internal.steady;

import org.jspecify.annotations.NullMarked;
