/** What the servers and the IOC share about channels, beyond the public seam. */
@NullMarked
package io.kicker.channel.shared;

import org.jspecify.annotations.NullMarked;
