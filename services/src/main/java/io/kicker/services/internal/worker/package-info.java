/** The threads on which an IOC and its services do what must not hold up an event loop. */
@NullMarked
package io.kicker.services.internal.worker;

import org.jspecify.annotations.NullMarked;
