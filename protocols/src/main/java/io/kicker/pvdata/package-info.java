/** The pvData type system and its immutable values. */
@NullMarked
package io.kicker.pvdata;

import org.jspecify.annotations.NullMarked;
