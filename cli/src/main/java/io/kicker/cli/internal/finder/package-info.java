/** The item finder's commands. */
@NullMarked
package io.kicker.cli.internal.finder;

import org.jspecify.annotations.NullMarked;
