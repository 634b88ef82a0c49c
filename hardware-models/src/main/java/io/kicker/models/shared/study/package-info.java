/** Sets models beside measurements: validation, calibration and sweeps. */
@NullMarked
package io.kicker.models.shared.study;

import org.jspecify.annotations.NullMarked;
