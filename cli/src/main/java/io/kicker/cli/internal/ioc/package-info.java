/** The {@code ioc} command. */
@NullMarked
package io.kicker.cli.internal.ioc;

import org.jspecify.annotations.NullMarked;
