package dev.braid.internal.file.resume;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.StateReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Notes the contents of a finite source's files, since a place in them means nothing in others. */
public final class InputFiles {
    private InputFiles() {}

    /** The source's bookmark. It refuses files that are not those of the saved one, though they may have been moved. */
    public static byte[] identify(String source, List<Path> files, Optional<byte[]> saved) {
        StateReader earlier = saved.map(bytes -> SavedKind.FILES
                        .read(bytes)
                        .orElseThrow(() -> replaced(source, "is not read in the way that it was")))
                .orElse(null);
        if (earlier != null && earlier.readInt() != files.size()) {
            throw replaced(source, "has other files than it had");
        }
        return SavedKind.FILES.write(out -> {
            out.writeLong(files.size());
            for (Path file : files) {
                FileVersion version = FileVersion.of(file);
                version.save(out);
                out.writeLong(earlier == null ? checksum(file, version) : verified(source, file, version, earlier));
            }
        });
    }

    /** A file that was copied or touched is read through, to see whether it is the same. */
    private static long verified(String source, Path file, FileVersion version, StateReader earlier) {
        FileVersion was = FileVersion.restore(earlier);
        long checksum = earlier.readLong();
        if (!version.equals(was) && (version.size() != was.size() || checksum(file, version) != checksum)) {
            throw replaced(source, "reads '" + file.getFileName() + "', which is not the file that it was");
        }
        return checksum;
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
