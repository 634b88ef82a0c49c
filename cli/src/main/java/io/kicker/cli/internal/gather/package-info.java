/** The {@code gather} commands. */
@NullMarked
package io.kicker.cli.internal.gather;

import org.jspecify.annotations.NullMarked;
