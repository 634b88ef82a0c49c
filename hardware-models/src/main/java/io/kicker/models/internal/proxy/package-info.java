/** Puts a wire in front of an IOC that runs elsewhere. */
@NullMarked
package io.kicker.models.internal.proxy;

import org.jspecify.annotations.NullMarked;
