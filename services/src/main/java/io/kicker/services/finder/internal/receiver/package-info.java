/** The finder as RecSync's receiver, which lists the records that other IOCs announce. */
@NullMarked
package io.kicker.services.finder.internal.receiver;

import org.jspecify.annotations.NullMarked;
