/** The HTTP listener, on Netty. */
@NullMarked
package io.kicker.ioc.internal.hosting.http;

import org.jspecify.annotations.NullMarked;
