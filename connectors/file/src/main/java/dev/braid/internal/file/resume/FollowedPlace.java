package dev.braid.internal.file.resume;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.saved.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How far a followed file has been read.
 *
 * @param part how many files had the name before it
 * @param records how many of its records the job has had
 * @param head its first bytes, by which it is known under any name
 */
public record FollowedPlace(int part, long records, Head head) {
    public static final FollowedPlace START = new FollowedPlace(0, 0, new Head(0, 0));

    /** The checksum of so many of a file's first bytes. */
    public record Head(int length, long checksum) {
        public static final int MOST_BYTES = 4096;

        public boolean isOf(Path file) {
            try {
                return Files.isRegularFile(file) && Checksums.of(file, 0, length) == checksum;
            } catch (IOException unreadable) {
                return false;
            }
        }
    }

    public static FollowedPlace restore(Optional<byte[]> saved) {
        return saved.flatMap(SavedKind.FOLLOWED::read)
                .map(in -> new FollowedPlace(in.readInt(), in.readLong(), new Head(in.readInt(), in.readLong())))
                .orElse(START);
    }

    public byte[] save() {
        return SavedKind.FOLLOWED.write(out -> {
            out.writeLong(part);
            out.writeLong(records);
            out.writeLong(head.length());
            out.writeLong(head.checksum());
        });
    }

    /** Where the file that had this path is now: still there, or beside it under a name that starts alike. */
    public Optional<Path> findFile(Path followed) throws IOException {
        if (head.isOf(followed)) {
            return Optional.of(followed);
        }
        String stem = String.valueOf(followed.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
        return DurableFiles.list(requireNonNull(followed.toAbsolutePath().getParent())).stream()
                .filter(file -> String.valueOf(file.getFileName()).startsWith(stem) && head.isOf(file))
                .findFirst();
    }

    /** The start of the file that took its name. */
    public FollowedPlace next() {
        return new FollowedPlace(part + 1, 0, START.head);
    }
}
