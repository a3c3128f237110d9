package dev.braid.internal.file;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.EndpointSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When a source's files are read, and what becomes of them.
 *
 * @param betweenPasses zero to read them once
 * @param betweenRecords zero to give records as fast as they are taken
 * @param moveTo the folder for files that have been read, if they are moved
 */
record Schedule(
        Duration betweenPasses,
        Duration betweenRecords,
        boolean deletes,
        @Nullable Path moveTo) {
    static Schedule of(Endpoint endpoint, Environment environment) {
        EndpointSettings settings = new EndpointSettings(endpoint);
        String action = settings.choice("ACTIONAFTERREAD", "0", "1", "2");
        Path moveTo = null;
        if (action.equals("2")) {
            moveTo = Properties.resolve(endpoint.baseFolder(), settings.required("MOVETO", "done"));
            environment.checkAllowed(moveTo);
        }
        return new Schedule(
                settings.durationOrZero("INTERVAL"),
                settings.durationOrZero("SENDINTERVAL"),
                action.equals("1"),
                moveTo);
    }

    /** Whether the files are a live input, which cannot be read twice. */
    boolean isTimed() {
        return repeats() || !betweenRecords.isZero() || disposes();
    }

    boolean disposes() {
        return deletes || moveTo != null;
    }

    boolean repeats() {
        return !betweenPasses.isZero();
    }

    /** A pattern may reach into the folder that files are moved to, and would have them read for ever. */
    boolean hasPutAside(Path file) {
        return moveTo != null
                && moveTo.toAbsolutePath()
                        .normalize()
                        .equals(file.toAbsolutePath().normalize().getParent());
    }

    /** Deletes or moves a file that has been read. A move replaces nothing. */
    void disposeOf(Path file, Environment environment) {
        try {
            environment.checkAllowed(file);
            if (deletes) {
                Files.deleteIfExists(file);
            } else if (moveTo != null) {
                environment.checkAllowed(moveTo);
                Files.createDirectories(moveTo);
                Path target = moveTo.resolve(String.valueOf(file.getFileName()));
                for (int number = 1; Files.exists(target, LinkOption.NOFOLLOW_LINKS); number++) {
                    target = moveTo.resolve(number + "-" + file.getFileName());
                }
                environment.checkAllowed(target);
                Files.move(file, target);
            }
        } catch (IOException e) {
            throw new BraidException(
                            ErrorCode.INPUT_UNREADABLE,
                            "'" + file.getFileName() + "' was read, but cannot be " + (deletes ? "deleted." : "moved."),
                            "Check the permissions, and remove it, or it will be read again.")
                    .causedBy(e);
        }
    }
}
