/** The IOC as an object: build one, add records to it, and close it. */
@NullMarked
package io.kicker.ioc;

import org.jspecify.annotations.NullMarked;
