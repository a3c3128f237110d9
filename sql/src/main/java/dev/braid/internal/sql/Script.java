package dev.braid.internal.sql;

import dev.braid.connector.Endpoint;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A script and what it is run with.
 *
 * @param name how errors name it
 * @param baseFolder where relative paths start
 * @param settings the values of <code>${name}</code>
 * @param environment gives the value of <code>${env:NAME}</code>, or null
 * @param defaultSink where bare queries write
 * @param rejectsWanted whether steps must be able to show the records that they set aside
 */
public record Script(
        String name,
        String text,
        Path baseFolder,
        Map<String, String> settings,
        Function<String, @Nullable String> environment,
        Endpoint defaultSink,
        boolean rejectsWanted) {
    public Script {
        settings = Map.copyOf(settings);
    }
}
