/** What all commands share: their surroundings, common options and exit codes. */
@NullMarked
package io.kicker.cli.internal.option;

import org.jspecify.annotations.NullMarked;
