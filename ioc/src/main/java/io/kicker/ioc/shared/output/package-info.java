/** The way of everything that an IOC prints, on which no thread that serves or scans can block. */
@NullMarked
package io.kicker.ioc.shared.output;

import org.jspecify.annotations.NullMarked;
