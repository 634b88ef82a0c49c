/** The pvAccess half of the client. All of it belongs to the client's event loop. */
@NullMarked
package io.kicker.pva.internal.client;

import org.jspecify.annotations.NullMarked;
