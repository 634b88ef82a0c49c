/** Fuzz targets for Kicker's parsers, and the campaign that runs them under Jazzer. */
@NullMarked
package io.kicker.system.fuzz;

import org.jspecify.annotations.NullMarked;
