/** The Channel Access server. */
@NullMarked
package io.kicker.ca.internal.server;

import org.jspecify.annotations.NullMarked;
