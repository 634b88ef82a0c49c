/** The model behind the links that are plain data. */
@NullMarked
package io.kicker.models.internal.generic;

import org.jspecify.annotations.NullMarked;
