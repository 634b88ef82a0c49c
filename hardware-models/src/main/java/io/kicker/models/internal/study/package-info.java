/** Sets models beside measurements: validation, calibration and sweeps. */
@NullMarked
package io.kicker.models.internal.study;

import org.jspecify.annotations.NullMarked;
