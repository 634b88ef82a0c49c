/** ChannelFinder's JSON. */
@NullMarked
package io.kicker.services.finder.internal.json;

import org.jspecify.annotations.NullMarked;
