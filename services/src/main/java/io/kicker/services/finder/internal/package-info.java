/** Puts the finder's parts together in an IOC. */
@NullMarked
package io.kicker.services.finder.internal;

import org.jspecify.annotations.NullMarked;
