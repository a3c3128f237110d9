package dev.braid.internal.core.function;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.PathNotFoundException;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A compiled JSONPath. Only this class names the library, so a query without a path does not load it. */
final class JsonSearch {
    /** eKuiper also takes a filter without parentheses, as in {@code [? @.age > 30]}. */
    private static final Pattern BARE_FILTER = Pattern.compile("\\[\\?\\s*+(?!\\()((?:[^\\[\\]]++|\\[[^\\]]*+])++)]");

    private static final Pattern REGEX_TEST = Pattern.compile(
            "@(?:\\.[\\w-]++|\\['[^']*+']|\\[\\d++])*+\\s*+=~\\s*+/((?:[^/\\\\]|\\\\.)*+)/([dixmsuU]*+)");

    private final List<BoundedRegex> regexes = new ArrayList<>();
    private final Configuration configuration = Configuration.defaultConfiguration();
    private final JsonPath path;

    JsonSearch(String written) {
        for (Matcher test = REGEX_TEST.matcher(written); test.find(); ) {
            regexes.add(BoundedRegex.compile("(?" + test.group(2) + ")" + test.group(1)));
        }
        if (written.split("=~", -1).length - 1 != regexes.size()) {
            throw new ValueException(Values.describe(written) + " has a =~ that is not like @.name =~ /pattern/");
        }
        try {
            path = JsonPath.compile(BARE_FILTER.matcher(written).replaceAll("[?($1)]"));
        } catch (RuntimeException | StackOverflowError e) {
            // The library's parser recurses, and reports some mistakes as indexes out of bounds.
            throw new ValueException(Values.describe(written) + " is not a JSONPath such as $.items[0].name");
        }
    }

    /** The value at a path to one place, or null; an array of the values at a path that can match several. */
    @Nullable
    Object findIn(Object document) {
        if (!regexes.isEmpty()) {
            rehearse(
                    document,
                    new Steps("regular expression", Values.text(document).length()));
        }
        try {
            return asValue(path.read(document, configuration));
        } catch (PathNotFoundException e) {
            return path.isDefinite() ? null : List.of();
        } catch (RuntimeException | StackOverflowError e) {
            throw new ValueException("the path cannot be applied to " + Values.describe(document));
        }
    }

    /** The library's matching cannot be bounded, so each text that it might be given is tried here first. */
    private void rehearse(@Nullable Object value, Steps steps) {
        if (value instanceof Map<?, ?> members) {
            members.values().forEach(member -> rehearse(member, steps));
        } else if (value instanceof List<?> elements) {
            elements.forEach(element -> rehearse(element, steps));
        }
        // It takes anything else for the empty text.
        String text =
                value instanceof String || value instanceof Number || value instanceof Boolean ? value.toString() : "";
        for (BoundedRegex regex : regexes) {
            boolean unused = BoundedRegex.attempt(regex.matcher(text, steps)::matches);
        }
    }

    /** The library's own functions, such as {@code length()}, give types that are not among Braid's values. */
    private static @Nullable Object asValue(@Nullable Object found) {
        if (found instanceof Integer whole) {
            return whole.longValue();
        }
        if (found instanceof Double inexact) {
            return Numbers.finite(inexact);
        }
        if (found instanceof Iterable<?> several) {
            List<@Nullable Object> elements = new ArrayList<>();
            several.forEach(element -> elements.add(asValue(element)));
            return elements;
        }
        return found;
    }
}
