/** What the directory holds: items, and the properties and tags on them. */
@NullMarked
package io.kicker.services.finder.internal.item;

import org.jspecify.annotations.NullMarked;
