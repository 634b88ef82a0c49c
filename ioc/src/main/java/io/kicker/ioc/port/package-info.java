/** What drivers and services both see of the connections to instruments. */
@NullMarked
package io.kicker.ioc.port;

import org.jspecify.annotations.NullMarked;
