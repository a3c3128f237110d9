package dev.braid.internal.api.run;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.runtime.checkpoint.Durability;
import dev.braid.internal.runtime.checkpoint.StateFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads how a job keeps its state from its properties, which have Kafka Streams' names. */
final class StateSettings {
    private static final String FOLDER = "state.dir";
    private static final String INTERVAL = "commit.interval.ms";
    private static final String GUARANTEE = "processing.guarantee";

    private StateSettings() {}

    /** Null if it keeps none. */
    static @Nullable Durability of(Map<String, Object> configuration) {
        Object given = configuration.get(FOLDER);
        if (given == null) {
            if (String.valueOf(configuration.get(GUARANTEE)).startsWith("exactly_once")) {
                throw invalid(GUARANTEE, "cannot be exactly once without checkpoints", "Set " + FOLDER + " too.");
            }
            return null;
        }
        if (given.toString().isBlank()) {
            throw invalid(FOLDER, "is empty", "Name a folder.");
        }
        Path folder = given instanceof Path path ? path : Path.of(given.toString());
        Object application = configuration.get("application.id");
        // Applications may share the folder, as they do in Kafka Streams.
        Path own = application == null ? folder : folder.resolve(StateFolder.nameFor(application.toString()));
        StateFolder state = new StateFolder(own);
        String howToStartAfresh = state.holdsOnlyState()
                ? "To start afresh, remove the folder '" + own + "'."
                : "To start afresh, give " + FOLDER + " a new folder.";
        return new Durability(state, interval(configuration.get(INTERVAL)), true, howToStartAfresh);
    }

    private static Duration interval(@Nullable Object given) {
        if (given == null) {
            return Durability.USUAL_INTERVAL;
        }
        String millis = given.toString().strip();
        if (!millis.matches("\\d{1,12}")) {
            throw invalid(INTERVAL, "cannot be '" + given + "'", "Give a number of milliseconds.");
        }
        return Duration.ofMillis(Long.parseLong(millis));
    }

    private static BraidException invalid(String property, String problem, String fix) {
        return new BraidException(ErrorCode.INVALID_PROPERTY, "The job's " + property + " " + problem + ".", fix);
    }
}
