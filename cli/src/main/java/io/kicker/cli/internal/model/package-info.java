/** The commands for the hardware models. */
@NullMarked
package io.kicker.cli.internal.model;

import org.jspecify.annotations.NullMarked;
