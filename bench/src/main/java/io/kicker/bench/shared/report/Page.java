package io.kicker.bench.shared.report;

import java.util.Map;
import java.util.Optional;

/** A form of report. {@link ReportOutline} gives every form the same parts, and they are plain text. */
interface Page {
    /** {@code id} has only letters, digits and hyphens. */
    void heading(String id, String text);

    void paragraph(String text);

    /** A paragraph that must be seen. */
    void caution(String text);

    void facts(Map<String, String> byName);

    void table(ReportTable table);

    /** A table with its plot, if it has one, which a form may keep in a file of this name. */
    void result(String title, String unit, String fileName, Optional<String> svg, ReportTable table);

    /** A table that a form may fold away. */
    void details(String title, ReportTable table);
}
