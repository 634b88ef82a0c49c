/** Serves any source of channels over Channel Access and pvAccess. */
@NullMarked
package io.kicker.server;

import org.jspecify.annotations.NullMarked;
