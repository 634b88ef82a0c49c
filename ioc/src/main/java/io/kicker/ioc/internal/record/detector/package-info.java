/** Simulated cameras and plug-ins of areaDetector, behind the records of ADCore's own templates. */
@NullMarked
package io.kicker.ioc.internal.record.detector;

import org.jspecify.annotations.NullMarked;
