/** One client for Channel Access and pvAccess. Start with {@link io.kicker.client.Client}. */
@NullMarked
package io.kicker.client;

import org.jspecify.annotations.NullMarked;
