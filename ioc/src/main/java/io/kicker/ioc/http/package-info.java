/** An IOC's HTTP listener: how it is set up, and how services answer on it. */
@NullMarked
package io.kicker.ioc.http;

import org.jspecify.annotations.NullMarked;
