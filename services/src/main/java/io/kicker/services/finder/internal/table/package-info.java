/** Tables of channels, as facilities and spreadsheets keep them. */
@NullMarked
package io.kicker.services.finder.internal.table;

import org.jspecify.annotations.NullMarked;
