/** The JSON5 that stands in links, channel names and info tags. */
@NullMarked
package io.kicker.ioc.internal.loading.json;

import org.jspecify.annotations.NullMarked;
