/** Gathers' member lists and snapshots, which the command line reads and writes. It is not public API. */
@NullMarked
package io.kicker.services.gather.shared;

import org.jspecify.annotations.NullMarked;
