/** Patterns for names. */
@NullMarked
package io.kicker.ioc.internal.glob;

import org.jspecify.annotations.NullMarked;
