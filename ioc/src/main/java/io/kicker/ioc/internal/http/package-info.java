/** The HTTP listener, on Netty. */
@NullMarked
package io.kicker.ioc.internal.http;

import org.jspecify.annotations.NullMarked;
