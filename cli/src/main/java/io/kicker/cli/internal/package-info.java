/** The {@code kicker} command. */
@NullMarked
package io.kicker.cli.internal;

import org.jspecify.annotations.NullMarked;
