package dev.braid.internal.runtime.state.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** A temporary folder that is locked while it is in use, so that those which a crash left can be told, and removed. */
final class OwnedFolder implements AutoCloseable {
    private static final String PREFIX = "braid-store-";
    private static final String LOCK = "owner";

    /** By name. Closing any channel on a file frees all of a process's locks on it, so these must not even be tried. */
    private static final Set<Path> OWN = new HashSet<>();

    private final Path path;
    private final FileChannel lock;

    private OwnedFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static synchronized OwnedFolder create(Path parent) throws IOException {
        Path path = Files.createTempDirectory(parent, PREFIX);
        OWN.add(path.getFileName());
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

    private static void removeAbandoned(Path parent, Path own) throws IOException {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path folder : folders) {
                if (!OWN.contains(folder.getFileName())) {
                    removeIfAbandoned(folder, own);
                }
            }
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
