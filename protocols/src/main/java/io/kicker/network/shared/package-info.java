/** Sockets and EPICS network settings, which the other modules use too. It is not public API. */
@NullMarked
package io.kicker.network.shared;

import org.jspecify.annotations.NullMarked;
