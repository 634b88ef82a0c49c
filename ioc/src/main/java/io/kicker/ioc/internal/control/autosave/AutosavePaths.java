package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.internal.loading.dbfile.Environment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where a script's request and save files are. A relative name is taken from the working directory when it is used. */
public final class AutosavePaths {
    private final Environment environment;
    private final List<String> requestDirectories = new ArrayList<>();
    private String saveDirectory;

    AutosavePaths(Environment environment, String saveDirectory) {
        this.environment = environment;
        this.saveDirectory = saveDirectory;
    }

    public void addRequestDirectory(String directory) {
        requestDirectories.add(directory);
    }

    public void setSaveDirectory(String directory) {
        saveDirectory = directory;
    }

    List<Path> requestDirectories() {
        return Stream.concat(requestDirectories.stream(), Stream.of(""))
                .map(environment::resolve)
                .toList();
    }

    Path saveFile(String name) {
        return environment.resolve(saveDirectory).resolve(name).toAbsolutePath().normalize();
    }

    /** The save file that is named after a request file. */
    Path saveFileOf(String request) {
        Path path = environment.directory().getFileSystem().getPath(request);
        String name = savedName(String.valueOf(path.getFileName()));
        return saveFile(
                path.isAbsolute() && !saveDirectory.isEmpty()
                        ? name
                        : path.resolveSibling(name).toString());
    }

    static String savedName(String request) {
        return request.replaceFirst("(?<=.)\\.[^.]*$", "") + ".sav";
    }
}
