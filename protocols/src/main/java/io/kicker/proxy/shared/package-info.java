/** Puts a wire in front of an IOC that runs elsewhere. */
@NullMarked
package io.kicker.proxy.shared;

import org.jspecify.annotations.NullMarked;
