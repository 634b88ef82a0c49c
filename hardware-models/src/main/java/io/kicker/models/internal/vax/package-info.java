/** The VAX: its CPU, cache and memory controller, and its terminal lines. */
@NullMarked
package io.kicker.models.internal.vax;

import org.jspecify.annotations.NullMarked;
