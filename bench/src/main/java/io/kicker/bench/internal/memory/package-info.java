/** An IOC's memory under and after large arrays, and that of many small IOCs. */
@NullMarked
package io.kicker.bench.internal.memory;

import org.jspecify.annotations.NullMarked;
