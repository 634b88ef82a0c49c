/** asyn's shell commands. */
@NullMarked
package io.kicker.drivers.port.internal.shell;

import org.jspecify.annotations.NullMarked;
