/** The health check, the metrics and the status PVs. */
@NullMarked
package io.kicker.services.monitoring.internal;

import org.jspecify.annotations.NullMarked;
