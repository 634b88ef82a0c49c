/** What was wrong with a file that an IOC was given, and where. */
@NullMarked
package io.kicker.ioc.fault;

import org.jspecify.annotations.NullMarked;
