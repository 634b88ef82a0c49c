/** The catalog of models and their live links, as the commands, benchmarks and test IOC use them. It is not public API. */
@NullMarked
package io.kicker.models.shared;

import org.jspecify.annotations.NullMarked;
