package dev.braid.internal.file.resume;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.saved.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;

/**
 * How far a followed file has been read.
 *
 * @param part how many files had the name before it
 * @param records how many of its records the job has had
 * @param head its first bytes, by which it is known under any name
 * @param identity what the file system knows it by, for a head that is empty or that its successor has too; empty if unknown
 */
public record FollowedPlace(int part, long records, Head head, String identity) {
    public static final FollowedPlace START = new FollowedPlace(0, 0, new Head(0, 0), "");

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
                .map(in -> new FollowedPlace(
                        in.readInt(),
                        in.readLong(),
                        new Head(in.readInt(), in.readLong()),
                        in.isAtEnd() ? "" : in.readText()))
                .orElse(START);
    }

    public byte[] save() {
        return SavedKind.FOLLOWED.write(out -> {
            out.writeLong(part);
            out.writeLong(records);
            out.writeLong(head.length());
            out.writeLong(head.checksum());
            out.writeText(identity);
        });
    }

    /** Where the file that had this path is now: still there, or beside it under a name that starts alike. */
    public Optional<Path> findFile(Path followed) throws IOException {
        boolean hasHead = head.isOf(followed);
        if (hasHead && (identity.isEmpty() || hasIdentity(followed))) {
            return Optional.of(followed);
        }
        String stem = String.valueOf(followed.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
        List<Path> alike = DurableFiles.list(
                        requireNonNull(followed.toAbsolutePath().getParent()))
                .stream()
                .filter(file -> String.valueOf(file.getFileName()).startsWith(stem) && head.isOf(file))
                .toList();
        Optional<Path> same = alike.stream().filter(this::hasIdentity).findFirst();
        if (same.isPresent() || (hasHead && records == 0)) {
            return same;
        }
        // It may have been copied, or its disk mounted anew.
        return hasHead ? Optional.of(followed) : alike.stream().findFirst();
    }

    /** The start of the file that took its name. */
    public FollowedPlace next() {
        return new FollowedPlace(part + 1, 0, START.head, "");
    }

    private boolean hasIdentity(Path file) {
        try {
            return identity.equals(String.valueOf(
                    Files.readAttributes(file, BasicFileAttributes.class).fileKey()));
        } catch (IOException gone) {
            return false;
        }
    }
}
