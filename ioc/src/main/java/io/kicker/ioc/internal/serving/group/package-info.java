/** Group PVs, which show fields of several records as one structure, as QSRV 2 does. */
@NullMarked
package io.kicker.ioc.internal.serving.group;

import org.jspecify.annotations.NullMarked;
