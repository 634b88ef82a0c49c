/** The web console: its files, and the answers that its page asks for. */
@NullMarked
package io.kicker.services.console.internal;

import org.jspecify.annotations.NullMarked;
