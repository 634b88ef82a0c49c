/** Text that users type or read: relaxed JSON, name patterns, numbers as C prints them, and text made safe for a terminal. */
@NullMarked
package io.kicker.text;

import org.jspecify.annotations.NullMarked;
