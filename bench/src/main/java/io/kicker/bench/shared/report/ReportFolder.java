package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Figure;
import io.kicker.bench.internal.result.Section;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Optional;

/** The folder that takes a run's files. */
public final class ReportFolder {
    private final Path folder;

    /** Makes the folder now, so that a long run does not end in finding that it cannot. */
    public ReportFolder(Path folder) throws IOException {
        try {
            this.folder = Files.createDirectories(folder);
        } catch (FileAlreadyExistsException e) {
            throw new IOException(e.getFile() + " is not a folder", e);
        }
        Files.delete(Files.createTempFile(folder, "writable", null));
    }

    /** Writes all the files, and returns the page. */
    public Path write(Results results) throws IOException {
        save(ResultsJson.FILE_NAME, ResultsJson.write(results));
        save("results.csv", ResultsCsv.write(results));
        save("report.md", markdownWithPlots(results));
        return save("report.html", HtmlReport.of(results));
    }

    private String markdownWithPlots(Results results) throws IOException {
        var serverRatios = new ServerRatios(results);
        var text = new StringBuilder("# EPICS benchmark report\n\n");
        ReportTables.setting(results)
                .forEach((name, what) -> text.append("- " + Markup.markdown(name + ": " + what) + "\n"));
        ReportTables.cautions(results).forEach(caution -> text.append("\n" + caution + "\n"));
        serverRatios
                .summary()
                .ifPresent(summary -> text.append("\n## At a glance\n\n" + Markup.markdown(serverRatios.meaning())
                        + "\n\n" + summary.markdown()));
        for (Section suite : results.suites()) {
            text.append("\n## " + Markup.markdown(suite.title()) + "\n");
            for (Figure figure : suite.figures()) {
                Optional<String> plot = Plot.of(suite, figure);
                if (plot.isPresent()) {
                    String file = fileName(suite, figure);
                    save(file, plot.get());
                    text.append("\n![" + Markup.markdown(figure.title()) + "](" + file + ")\n");
                }
                String caption =
                        Markup.markdown(figure.title() + " (" + figure.metric().label() + "):");
                serverRatios
                        .of(suite, figure)
                        .ifPresent(table -> text.append("\n" + caption + "\n\n" + table.markdown()));
            }
            ReportTables.gaps(suite).forEach(gap -> text.append("\n" + Markup.markdown(gap) + "\n"));
            if (!suite.findings().isEmpty()) {
                text.append('\n').append(ReportTables.findings(suite).markdown());
            }
        }
        return text.toString();
    }

    private static String fileName(Section suite, Figure figure) {
        String test = suite.name().equals(figure.test()) ? "" : "-" + figure.test();
        return (suite.name() + test + "-" + figure.metric().key())
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^a-z0-9]+", "-")
                + ".svg";
    }

    private Path save(String name, String content) throws IOException {
        Path draft = Files.writeString(folder.resolve(name + ".new"), content);
        return Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
}
