/** Queries, their meaning, and the ways to write them. */
@NullMarked
package io.kicker.services.finder.internal.query;

import org.jspecify.annotations.NullMarked;
