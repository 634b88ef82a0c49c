/** The Channel Access half of the client. All of it belongs to the client's event loop. */
@NullMarked
package io.kicker.ca.internal.client;

import org.jspecify.annotations.NullMarked;
