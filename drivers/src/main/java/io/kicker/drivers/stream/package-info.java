/** StreamDevice's protocol files. IOCs find the device support by themselves, so there is only a check here. */
@NullMarked
package io.kicker.drivers.stream;

import org.jspecify.annotations.NullMarked;
