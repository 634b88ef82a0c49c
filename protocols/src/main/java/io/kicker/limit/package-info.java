/** How every limit on outside input is declared and changed. */
@NullMarked
package io.kicker.limit;

import org.jspecify.annotations.NullMarked;
