package dev.braid.internal.core.saved;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** Changes files so that the change outlasts a loss of power. */
public final class DurableFiles {
    private DurableFiles() {}

    /** After a crash the file is the old one or the new. */
    public static void replace(Path file, String text) throws IOException {
        replace(file, text.getBytes(UTF_8));
    }

    public static void replace(Path file, byte[] bytes) throws IOException {
        Path next = file.resolveSibling(file.getFileName() + ".new");
        Files.write(next, bytes);
        try (FileChannel written = FileChannel.open(next, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        rename(next, file);
    }

    /** Gives a file, whose contents are durable already, its name in the same folder. */
    public static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        syncName(to);
    }

    /** A new name is durable only once its folder is. */
    public static void syncName(Path file) throws IOException {
        // Windows cannot open a folder, and has no need to.
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Path folder = requireNonNull(file.toAbsolutePath().getParent());
            try (FileChannel names = FileChannel.open(folder, StandardOpenOption.READ)) {
                names.force(true);
            }
        }
    }

    /** Creates the folder, and those above it, if they are missing. */
    public static void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            createFolder(requireNonNull(folder.toAbsolutePath().getParent()));
            Files.createDirectories(folder);
            syncName(folder);
        }
    }

    /** Removes a file, or a folder with all that is in it, if it is there. It follows no link. */
    public static void remove(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : list(path)) {
                remove(child);
            }
        }
        Files.deleteIfExists(path);
    }

    /** What is in a folder, in order of name; nothing if there is no such folder. */
    public static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    /** Why a file could not be read or written, as a phrase. */
    public static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "it is not a folder";
        }
        return cause instanceof FileSystemException known && known.getReason() != null
                ? known.getReason()
                : String.valueOf(cause.getMessage());
    }
}
