/** The commands that read, write and list PVs. */
@NullMarked
package io.kicker.cli.internal.client;

import org.jspecify.annotations.NullMarked;
