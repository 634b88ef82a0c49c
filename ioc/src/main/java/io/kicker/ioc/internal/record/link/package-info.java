/** Links that do not go straight to a record: Channel Access links, and {@code pva}, {@code calc} and {@code state}. */
@NullMarked
package io.kicker.ioc.internal.record.link;

import org.jspecify.annotations.NullMarked;
