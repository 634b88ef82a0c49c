/** Finds the faults that show only once a whole database has been read. */
@NullMarked
package io.kicker.ioc.internal.loading.check;

import org.jspecify.annotations.NullMarked;
