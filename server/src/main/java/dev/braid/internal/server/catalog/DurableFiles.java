package dev.braid.internal.server.catalog;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes the server's own files. */
public final class DurableFiles {
    private DurableFiles() {}

    /** After a crash the file is the old one or the new. */
    public static void replace(Path file, String text) throws IOException {
        Path next = file.resolveSibling(file.getFileName() + ".new");
        Files.writeString(next, text);
        try (FileChannel written = FileChannel.open(next, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        // The new name is durable only once the folder is. Windows cannot open a folder, and has no need to.
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel names = FileChannel.open(requireNonNull(file.getParent()), StandardOpenOption.READ)) {
                names.force(true);
            }
        }
    }
}
