package dev.braid.internal.sql.rule;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.value.Values;
import dev.braid.internal.sql.parse.Settings;
import dev.braid.internal.sql.syntax.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells the JSON values of an action or a {@code CONF_KEY} as a {@code WITH} list would. */
final class PropertyText {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[0-9]+");

    /** Narrower than in SQL, so that a dollar sign before a template's braces stays one. */
    private static final Pattern SETTING = Pattern.compile("\\$\\{([\\w.:-]+)}");

    private PropertyText() {}

    static String of(String name, Object value, Settings settings, Span span) {
        String text = Values.text(requireNonNull(filledIn(value, settings, span)));
        return name.endsWith("INTERVAL") || name.endsWith("TIMEOUT") ? duration(text) : text;
    }

    /** eKuiper takes a bare number as milliseconds, and Go spells microseconds with either of two signs for micro. */
    static String duration(String text) {
        return WHOLE_NUMBER.matcher(text).matches()
                ? text + "ms"
                : text.replace('\u00B5', 'u').replace('\u03BC', 'u');
    }

    /** Settings are filled in before an object becomes JSON, so that no value can add to it. */
    private static @Nullable Object filledIn(@Nullable Object value, Settings settings, Span span) {
        if (value instanceof String text) {
            return SETTING.matcher(text)
                    .replaceAll(found -> Matcher.quoteReplacement(settings.lookUp(found.group(1), span)));
        }
        if (value instanceof Map<?, ?> object) {
            Map<Object, @Nullable Object> members = new LinkedHashMap<>();
            object.forEach((key, member) -> members.put(key, filledIn(member, settings, span)));
            return members;
        }
        if (value instanceof List<?> array) {
            List<@Nullable Object> elements = new ArrayList<>();
            array.forEach(element -> elements.add(filledIn(element, settings, span)));
            return elements;
        }
        return value;
    }
}
