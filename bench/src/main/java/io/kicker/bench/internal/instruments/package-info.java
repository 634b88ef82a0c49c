@NullMarked
package io.kicker.bench.internal.instruments;

import org.jspecify.annotations.NullMarked;
