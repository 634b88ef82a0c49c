/** Works out what processes a record, what it feeds and what holds it. */
@NullMarked
package io.kicker.ioc.internal.record.explain;

import org.jspecify.annotations.NullMarked;
