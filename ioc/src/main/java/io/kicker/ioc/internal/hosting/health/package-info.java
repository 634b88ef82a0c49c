/** Whether an IOC is doing its work. */
@NullMarked
package io.kicker.ioc.internal.hosting.health;

import org.jspecify.annotations.NullMarked;
