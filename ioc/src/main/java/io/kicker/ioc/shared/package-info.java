/** What the command line needs of the IOC's inside. It is not public API. */
@NullMarked
package io.kicker.ioc.shared;

import org.jspecify.annotations.NullMarked;
