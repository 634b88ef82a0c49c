/** What the built-in models and their workloads share. */
@NullMarked
package io.kicker.models.internal.parts;

import org.jspecify.annotations.NullMarked;
