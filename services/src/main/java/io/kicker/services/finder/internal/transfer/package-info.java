/** Import into a store, and export from it. */
@NullMarked
package io.kicker.services.finder.internal.transfer;

import org.jspecify.annotations.NullMarked;
