/** The commands that run and compare benchmarks. */
@NullMarked
package io.kicker.cli.internal.bench;

import org.jspecify.annotations.NullMarked;
