/** Shows results: on a terminal, as a web page, and as Markdown with plots. */
@NullMarked
package io.kicker.bench.shared.report;

import org.jspecify.annotations.NullMarked;
