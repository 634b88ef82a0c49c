package io.kicker.ioc.internal.control.autosave;

import io.kicker.ioc.file.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Who may use a save file.
 *
 * @param mode as chmod takes it, or negative to keep that of the old file
 */
record Permissions(int mode) implements AtomicFile.Access {
    @Override
    public void grant(PosixFileAttributeView draft, Path old) {
        try {
            if (mode >= 0) {
                draft.setPermissions(PosixFilePermissions.fromString(letters()));
            } else if (Files.exists(old)) {
                draft.setPermissions(Files.getPosixFilePermissions(old));
            }
        } catch (IOException unsupported) {
            // A memory stick or a Windows share has no such permissions, and the values matter more.
        }
    }

    /** Replaces a file. The draft always has the same name, so that kills do not litter the directory. */
    void write(Path file, AtomicFile.Content content) throws IOException {
        AtomicFile.replace(file, name -> name + ".tmp", this, content);
    }

    private String letters() {
        var letters = new StringBuilder();
        for (int bit = 0; bit < 9; bit++) {
            letters.append((mode & (0x100 >> bit)) == 0 ? '-' : "rwx".charAt(bit % 3));
        }
        return letters.toString();
    }
}
