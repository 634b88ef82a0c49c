/** Text that users type or read: relaxed JSON, name patterns, and text made safe for a terminal. */
@NullMarked
package io.kicker.text;

import org.jspecify.annotations.NullMarked;
