/** The bytes of Channel Access 4.13, for both the server and the client. */
@NullMarked
package io.kicker.ca.shared;

import org.jspecify.annotations.NullMarked;
