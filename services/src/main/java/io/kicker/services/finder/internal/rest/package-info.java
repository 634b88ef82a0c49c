/** ChannelFinder's REST API. */
@NullMarked
package io.kicker.services.finder.internal.rest;

import org.jspecify.annotations.NullMarked;
