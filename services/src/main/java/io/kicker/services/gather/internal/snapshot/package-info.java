/** A gather's values as text that can be saved, edited and put back. */
@NullMarked
package io.kicker.services.gather.internal.snapshot;

import org.jspecify.annotations.NullMarked;
