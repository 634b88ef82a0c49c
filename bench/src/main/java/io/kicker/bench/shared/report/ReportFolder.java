package io.kicker.bench.shared.report;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import org.slf4j.LoggerFactory;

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
        for (Map.Entry<String, String> file : MarkdownReport.files(results).entrySet()) {
            save(file.getKey(), file.getValue());
        }
        return save("report.html", HtmlReport.of(results));
    }

    /** Saves {@code results.json} alone, from which the rest can be made. A failure here must not end a run. */
    public void keep(Results results) {
        try {
            save(ResultsJson.FILE_NAME, ResultsJson.write(results));
        } catch (IOException e) {
            LoggerFactory.getLogger(ReportFolder.class)
                    .warn("Cannot save the results so far in {}: {}", folder, e.toString());
        }
    }

    private Path save(String name, String content) throws IOException {
        Path draft = Files.writeString(folder.resolve(name + ".new"), content);
        return Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
}
