/** Places in JSON text, for loaders that report faults by line and column. */
@NullMarked
package io.kicker.pvdata.internal;

import org.jspecify.annotations.NullMarked;
