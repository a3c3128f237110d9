package dev.braid.internal.sql.parse;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.syntax.Span;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What <code>${name}</code> and <code>${env:NAME}</code> stand for. With no environment, both stand for themselves. */
public record Settings(Map<String, String> values, @Nullable Function<String, @Nullable String> environment) {
    public static final Settings LEFT_AS_WRITTEN = new Settings(Map.of(), null);

    private static final String ENVIRONMENT = "env:";

    boolean areFilledIn() {
        return environment != null;
    }

    /** Whether a setting would give a part of this text, and not all of it. */
    public boolean areSplicedInto(String text) {
        int open = text.indexOf("${");
        int close = open < 0 ? -1 : text.indexOf('}', open);
        return areFilledIn() && close >= 0 && (open > 0 || close < text.length() - 1);
    }

    public String lookUp(String name, Span span) {
        if (environment == null) {
            return "${" + name + "}";
        }
        if (name.startsWith(ENVIRONMENT)) {
            String variable = name.substring(ENVIRONMENT.length());
            String value = environment.apply(variable);
            if (value == null) {
                throw span.error(
                        ErrorCode.MISSING_SETTING,
                        "The environment variable " + variable + " is not set.",
                        "Set it before running the script.");
            }
            return value;
        }
        String value = values.get(name);
        if (value == null) {
            String hint = Spelling.closest(name, values.keySet())
                    .map(near -> " Did you mean '" + near + "'?")
                    .orElse("");
            throw span.error(
                    ErrorCode.MISSING_SETTING,
                    "The setting '" + name + "' has no value.",
                    "Give it one with --set " + name + "=VALUE." + hint);
        }
        return value;
    }
}
