/** The plug-in interface for services that an IOC hosts. */
@NullMarked
package io.kicker.ioc.service;

import org.jspecify.annotations.NullMarked;
