package dev.braid.internal.sql.rule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.Values;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object of a rule or ruleset, whose keys are taken out one by one. No error shows a value, which may be a password.
 */
final class JsonObject {
    private final String subject;
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /** The subject is how errors call it, such as "rule r1". */
    JsonObject(String subject, @Nullable Object value) {
        if (!(value instanceof Map<?, ?> object)) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY, "In " + subject + ", an object is needed.", "Write one in braces.");
        }
        this.subject = subject;
        object.forEach((key, member) -> members.put(key.toString(), member));
    }

    static JsonObject parse(String subject, String json, Limits limits) {
        byte[] bytes = (json.startsWith("\uFEFF") ? json.substring(1) : json).getBytes(UTF_8);
        JsonSyntax.check(subject, bytes, limits);
        return new JsonObject(subject, JsonText.read(bytes, 0, bytes.length));
    }

    /** What has not been taken out, in order. */
    Map<String, @Nullable Object> rest() {
        return Collections.unmodifiableMap(new LinkedHashMap<>(members));
    }

    /** The same members, which errors call by another name. */
    JsonObject called(String otherSubject) {
        return new JsonObject(otherSubject, members);
    }

    /** Keys match in any letter case, as they do in eKuiper. */
    @Nullable
    Object take(String key) {
        String spelled = members.containsKey(key)
                ? key
                : members.keySet().stream()
                        .filter(key::equalsIgnoreCase)
                        .findFirst()
                        .orElse(key);
        return members.remove(spelled);
    }

    JsonObject object(String key) {
        return new JsonObject(subject + ", " + key, requireNonNullElse(take(key), Map.of()));
    }

    String text(String key, String usual) {
        return typed(key, String.class, usual, "a text");
    }

    boolean truth(String key, boolean usual) {
        return typed(key, Boolean.class, usual, "true or false");
    }

    List<?> array(String key) {
        return typed(key, List.class, List.of(), "an array");
    }

    int count(String key, int usual) {
        double count = number(key, usual);
        if (count > Integer.MAX_VALUE || count != Math.rint(count)) {
            throw wrong(key, "a whole number up to " + Integer.MAX_VALUE);
        }
        return (int) count;
    }

    double number(String key, double usual) {
        double number = typed(key, Number.class, usual, "a number").doubleValue();
        if (number < 0 || !Double.isFinite(number)) {
            throw wrong(key, "a number that is not negative");
        }
        return number;
    }

    Duration duration(String key, Duration usual) {
        Object value = take(key);
        if (value == null) {
            return usual;
        }
        return Duration.ofNanos(Durations.parse(PropertyText.duration(Values.text(value)))
                .orElseThrow(() -> wrong(key, "milliseconds, or a duration such as \"1m30s\"")));
    }

    BraidException wrong(String key, String needed) {
        return error("'" + key + "' is missing or wrong", "Give it " + needed + ".");
    }

    BraidException error(String problem, String fix) {
        return new BraidException(ErrorCode.INVALID_PROPERTY, "In " + subject + ", " + problem + ".", fix);
    }

    private <T> T typed(String key, Class<T> type, T usual, String needed) {
        Object value = requireNonNullElse(take(key), usual);
        if (!type.isInstance(value)) {
            throw wrong(key, needed);
        }
        return type.cast(value);
    }
}
