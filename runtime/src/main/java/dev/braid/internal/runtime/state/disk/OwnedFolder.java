package dev.braid.internal.runtime.state.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A temporary folder that is locked while it is in use, so that those which a crash left can be told, and removed. */
public final class OwnedFolder implements AutoCloseable {
    private static final String PREFIX = "braid-store-";
    private static final String LOCK = "owner";

    /** By name. Closing any channel on a file frees all of a process's locks on it, so these must not even be tried. */
    private static final Map<Path, Path> OWN = new HashMap<>();

    private static boolean isProcessEnding;

    private final Path path;
    private final FileChannel lock;

    private OwnedFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static synchronized OwnedFolder create(Path parent) throws IOException {
        Path path = Files.createTempDirectory(parent, PREFIX);
        OWN.put(path.getFileName(), path);
        removeAbandoned(parent, path);
        // It gets its name only once it is locked, or another process could take it for abandoned.
        Path unlocked = path.resolve(LOCK + ".new");
        OwnedFolder folder = new OwnedFolder(path, FileChannel.open(unlocked, CREATE_NEW, WRITE));
        try {
            folder.lock.lock();
            Files.move(unlocked, path.resolve(LOCK));
            return folder;
        } catch (IOException e) {
            folder.close();
            throw e;
        }
    }

    /** The file has a name for a moment, in which {@link #removeAll} does not return. After that it never gives one. */
    static synchronized FileChannel openNameless(Path parent, boolean removesAbandoned) throws IOException {
        try {
            while (isProcessEnding) {
                OwnedFolder.class.wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the process is ending", e);
        }
        Path path = Files.createTempFile(parent, "braid-run-", "");
        if (removesAbandoned) {
            removeAbandoned(parent, path);
        }
        return FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
    }

    /** For a process that is about to end with jobs still running. */
    public static synchronized void removeAll() {
        isProcessEnding = true;
        for (Path folder : OWN.values()) {
            try {
                // Under another name it can get no new files.
                remove(Files.move(folder, folder.resolveSibling(folder.getFileName() + "-ended")));
            } catch (IOException | UncheckedIOException expected) {
                // The next process that needs the disk finds it abandoned.
            }
        }
    }

    Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        synchronized (OwnedFolder.class) {
            OWN.remove(path.getFileName());
            try (lock) {
                remove(path);
            }
        }
    }

    /** Removes those that no process has, and that belong to the same user as a file of this one's. */
    private static void removeAbandoned(Path parent, Path own) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path folder : folders) {
                if (!OWN.containsKey(folder.getFileName())) {
                    removeIfAbandoned(folder, own);
                }
            }
        } catch (IOException | DirectoryIteratorException expected) {
            // A folder that may be written but not listed serves all the same.
        }
    }

    private static void removeIfAbandoned(Path folder, Path own) {
        try {
            if (Files.isDirectory(folder, NOFOLLOW_LINKS)
                    && Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), WRITE, NOFOLLOW_LINKS)) {
                    if (lock.tryLock() != null) {
                        remove(folder);
                    }
                }
            }
        } catch (IOException | UncheckedIOException expected) {
            // Another process is making or removing it.
        }
    }

    /** The lock goes last, so that a removal which is cut short is taken up again. */
    private static void remove(Path folder) throws IOException {
        try (Stream<Path> listing = Files.list(folder)) {
            for (Path file : listing.filter(file -> !file.endsWith(LOCK)).toList()) {
                Files.delete(file);
            }
        }
        Files.deleteIfExists(folder.resolve(LOCK));
        Files.deleteIfExists(folder);
    }
}
