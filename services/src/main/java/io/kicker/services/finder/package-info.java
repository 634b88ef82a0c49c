/** The item finder: a directory of PVs, which ChannelFinder's clients can use. */
@NullMarked
package io.kicker.services.finder;

import org.jspecify.annotations.NullMarked;
