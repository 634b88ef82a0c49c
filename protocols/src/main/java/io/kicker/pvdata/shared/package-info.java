/** The limits on pvData that the IOC's files keep to as well. It is not public API. */
@NullMarked
package io.kicker.pvdata.shared;

import org.jspecify.annotations.NullMarked;
