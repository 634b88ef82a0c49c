/** What a put of a Java value means for a structure. */
@NullMarked
package io.kicker.pvdata.internal;

import org.jspecify.annotations.NullMarked;
