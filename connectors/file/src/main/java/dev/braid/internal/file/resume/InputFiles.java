package dev.braid.internal.file.resume;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.StateReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * Notes which files a finite source reads, since a place in them means nothing in others. A file that has been copied or
 * touched is known by its checksum.
 */
public final class InputFiles {
    /** A job does not wait to have more than this read through. */
    static final long MOST_BYTES_AWAITED = 16 << 20;

    private static final long NOT_YET_KNOWN = Checksums.TOO_SHORT;

    private record Noted(Path file, FileVersion version, long checksum) {}

    private volatile byte[] bookmark;

    /** Refuses files that are not those of the saved bookmark. */
    public InputFiles(String source, List<Path> files, Optional<byte[]> saved) {
        this(source, files, saved, InputFiles::runAside);
    }

    InputFiles(String source, List<Path> files, Optional<byte[]> saved, Executor background) {
        List<Noted> noted = saved.isPresent()
                ? verified(source, files, saved.get())
                : files.stream()
                        .map(file -> new Noted(file, FileVersion.of(file), NOT_YET_KNOWN))
                        .toList();
        long unreadBytes = noted.stream()
                .filter(one -> one.checksum() == NOT_YET_KNOWN)
                .mapToLong(one -> one.version().size())
                .sum();
        if (unreadBytes <= MOST_BYTES_AWAITED) {
            bookmark = withChecksums(noted);
        } else {
            bookmark = bookmarkOf(noted);
            background.execute(() -> complete(noted));
        }
    }

    /** It changes once, if the checksums come later. */
    public byte[] bookmark() {
        return bookmark;
    }

    private void complete(List<Noted> noted) {
        try {
            bookmark = withChecksums(noted);
        } catch (BraidException unreadable) {
            // The job's own reading reports it.
        }
    }

    private static void runAside(Runnable task) {
        Thread thread = new Thread(task, "braid-checksums");
        thread.setDaemon(true);
        thread.start();
    }

    private static byte[] withChecksums(List<Noted> noted) {
        return bookmarkOf(noted.stream().map(InputFiles::withChecksum).toList());
    }

    /** If the file has changed meanwhile, the checksum is not of what the job has read. */
    private static Noted withChecksum(Noted one) {
        if (one.checksum() != NOT_YET_KNOWN) {
            return one;
        }
        long checksum = checksum(one.file(), one.version());
        return FileVersion.of(one.file()).equals(one.version()) ? new Noted(one.file(), one.version(), checksum) : one;
    }

    private static byte[] bookmarkOf(List<Noted> noted) {
        return SavedKind.FILES.write(out -> {
            out.writeLong(noted.size());
            for (Noted one : noted) {
                one.version().save(out);
                out.writeLong(one.checksum());
            }
        });
    }

    private static List<Noted> verified(String source, List<Path> files, byte[] saved) {
        StateReader earlier =
                SavedKind.FILES.read(saved).orElseThrow(() -> replaced(source, "is not read in the way that it was"));
        if (earlier.readInt() != files.size()) {
            throw replaced(source, "has other files than it had");
        }
        List<Noted> noted = new ArrayList<>();
        for (Path file : files) {
            noted.add(verified(source, new Noted(file, FileVersion.restore(earlier), earlier.readLong())));
        }
        return noted;
    }

    private static Noted verified(String source, Noted was) {
        FileVersion version = FileVersion.of(was.file());
        if (version.equals(was.version())) {
            return was;
        }
        String reads = "reads '" + was.file().getFileName() + "', which ";
        boolean isSameSize = version.size() == was.version().size();
        if (isSameSize && was.checksum() == NOT_YET_KNOWN) {
            throw replaced(source, reads + "has been copied or changed, and had no checksum yet");
        }
        if (!isSameSize || checksum(was.file(), version) != was.checksum()) {
            throw replaced(source, reads + "is not the file that it was");
        }
        return new Noted(was.file(), version, was.checksum());
    }

    private static long checksum(Path file, FileVersion version) {
        try {
            return Checksums.of(file, 0, Math.max(0, version.size()));
        } catch (IOException e) {
            throw new BraidException(
                            ErrorCode.INPUT_UNREADABLE,
                            "'" + file.getFileName() + "' cannot be read: " + e.getMessage() + ".",
                            "Check that it is there, and its permissions.")
                    .causedBy(e);
        }
    }

    private static BraidException replaced(String source, String problem) {
        return new BraidException(
                ErrorCode.STATE_MISMATCH,
                "'" + source + "' " + problem + " when its state was saved.",
                "Put the input back as it was.");
    }
}
