package dev.braid.internal.sql.rule;

import dev.braid.internal.sql.parse.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a rule is planned with.
 *
 * @param definitions the streams and tables, by name
 * @param confKeys properties by source type, in lower case, and then by {@code CONF_KEY}
 * @param baseFolder where relative paths start
 * @param environment gives the value of <code>${env:NAME}</code>. Without it no setting of either kind is filled in,
 *     which is right for text that came over the network
 * @param settings the values of <code>${name}</code>
 * @param rejectsWanted whether steps must be able to show the records that they set aside
 */
public record RuleSetting(
        Map<String, Definition> definitions,
        Map<String, Map<String, Map<String, @Nullable Object>>> confKeys,
        Path baseFolder,
        @Nullable Function<String, @Nullable String> environment,
        Map<String, String> settings,
        boolean rejectsWanted) {

    Settings substitutions() {
        return new Settings(settings, environment);
    }
}
