package dev.braid.internal.core.connect;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Refuses a job that would write over one of its own inputs, or write one file twice. */
public final class Overwrites {
    private Overwrites() {}

    public static void check(List<Path> inputs, List<Path> outputs) {
        for (int index = 0; index < outputs.size(); index++) {
            Path output = outputs.get(index);
            if (Files.exists(output) && !Files.isRegularFile(output)) {
                // A device or pipe has no contents to lose.
                continue;
            }
            if (isAmong(output, inputs)) {
                throw new BraidException(
                        ErrorCode.OUTPUT_IS_INPUT,
                        "The output '" + output.getFileName() + "' is also an input, and writing would destroy it.",
                        "Write to another file.");
            }
            if (isAmong(output, outputs.subList(0, index))) {
                throw new BraidException(
                        ErrorCode.OUTPUT_UNWRITABLE,
                        "Two outputs would both write '" + output.getFileName() + "'.",
                        "Give each a file of its own.");
            }
        }
    }

    private static boolean isAmong(Path path, List<Path> others) {
        for (Path other : others) {
            if (isSame(path, other)) {
                return true;
            }
        }
        return false;
    }

    /** Sees through links, and through other spellings of a path that does not exist yet. */
    private static boolean isSame(Path first, Path second) {
        try {
            if (Files.exists(first) || Files.exists(second)) {
                return Files.isSameFile(first, second);
            }
            return Objects.equals(first.getFileName(), second.getFileName())
                    && Files.isSameFile(folderOf(first), folderOf(second));
        } catch (IOException oneIsMissing) {
            return false;
        }
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }
}
