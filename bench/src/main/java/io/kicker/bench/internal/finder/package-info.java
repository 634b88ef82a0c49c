/** Figure 5 of the NSLS-II paper: the item finder's time against the number of results. */
@NullMarked
package io.kicker.bench.internal.finder;

import org.jspecify.annotations.NullMarked;
