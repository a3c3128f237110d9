package dev.braid.internal.cli;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.runtime.checkpoint.Durability;
import dev.braid.internal.runtime.checkpoint.StateFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that let a run be stopped or killed, and go on. */
final class StateOptions {
    @Option(
            names = "--state",
            order = 80,
            paramLabel = "DIR",
            description = "Keep checkpoints here. After a stop or a crash, the same command goes on from there.")
    @Nullable
    String folder;

    @Option(
            names = "--checkpoint-interval",
            order = 81,
            paramLabel = "DURATION",
            description = "How often, while anything changes. By default 1s.")
    @Nullable
    String interval;

    @Option(
            names = "--drain",
            order = 82,
            description = "On Ctrl-C, close everything that waits, for good, as happens without --state.")
    boolean drains;

    /** Checks the options. Without {@code --state} there is nothing to keep. */
    @Nullable
    Durability durability(Terminal terminal) {
        if (folder == null) {
            if (interval != null) {
                throw new BraidException(
                        ErrorCode.INVALID_ARGUMENT,
                        "--checkpoint-interval has no effect without --state.",
                        "Add --state DIR.");
            }
            return null;
        }
        if (folder.isBlank()) {
            throw new BraidException(ErrorCode.INVALID_ARGUMENT, "--state cannot be empty.", "Name a folder.");
        }
        Path path = terminal.folder().resolve(folder).normalize();
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    "--state names '" + folder + "', which is not a folder.",
                    "Name a new folder, or the one that this job had before.");
        }
        StateFolder state = new StateFolder(path);
        String howToStartAfresh = state.holdsOnlyState()
                ? "To start afresh, remove the folder '" + folder + "'."
                : "To start afresh, give --state a new folder: '" + folder + "' may hold other files too.";
        return new Durability(state, interval(), true, howToStartAfresh);
    }

    private Duration interval() {
        if (interval == null) {
            return Durability.USUAL_INTERVAL;
        }
        long nanos = Durations.parse(interval).orElse(0);
        if (nanos <= 0) {
            throw new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    "--checkpoint-interval cannot be '" + interval + "'.",
                    "Give a duration such as 100ms, 1s or 5m.");
        }
        return Duration.ofNanos(nanos);
    }
}
