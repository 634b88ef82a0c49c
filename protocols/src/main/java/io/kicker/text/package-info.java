/** Text. */
@NullMarked
package io.kicker.text;

import org.jspecify.annotations.NullMarked;
