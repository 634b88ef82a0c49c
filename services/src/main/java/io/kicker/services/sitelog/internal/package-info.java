/** Sends the IOC's errors and trapped puts to a site's log servers, as Base's iocLog and the caPutLog module do. */
@NullMarked
package io.kicker.services.sitelog.internal;

import org.jspecify.annotations.NullMarked;
