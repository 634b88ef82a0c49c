/** RecSync's protocol, and RecCaster, which announces an IOC's records with it. */
@NullMarked
package io.kicker.services.recsync.internal;

import org.jspecify.annotations.NullMarked;
