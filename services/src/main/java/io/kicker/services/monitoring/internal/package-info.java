/** The health check and the metrics. */
@NullMarked
package io.kicker.services.monitoring.internal;

import org.jspecify.annotations.NullMarked;
