package dev.braid.internal.core.key;

import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.Values;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A way in which two spellings of one key may differ. */
public enum Looseness {
    CASE,
    /** Around the key, and in how many stand between its words. */
    SPACES,
    /** At the start of the key, before a letter or a digit. */
    ZEROS;

    public static final Set<Looseness> ALL = Set.of(values());

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<Looseness> labelled(String label) {
        return Arrays.stream(values())
                .filter(way -> way.name().equalsIgnoreCase(label.strip()))
                .findFirst();
    }

    /** A spelling that all of the key's spellings share. Null if nothing is left of it, for that is no key. */
    public static @Nullable String loosen(Object key, Set<Looseness> ignored) {
        String text = key instanceof Number number ? Numbers.shortestSpelling(number) : Values.text(key);
        if (ignored.contains(SPACES)) {
            text = squeeze(text);
        }
        if (ignored.contains(ZEROS)) {
            text = withoutLeadingZeros(text);
        }
        if (ignored.contains(CASE)) {
            // By way of capitals, so that a letter with two small forms, such as ß and ss, has one.
            text = text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
        }
        return text.isEmpty() ? null : text;
    }

    private static String squeeze(String text) {
        StringBuilder words = new StringBuilder(text.length());
        boolean afterSpace = false;
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (Character.isWhitespace(character) || Character.isSpaceChar(character)) {
                afterSpace = !words.isEmpty();
            } else {
                words.append(afterSpace ? " " : "").append(character);
                afterSpace = false;
            }
        }
        return words.toString();
    }

    public static String withoutLeadingZeros(String text) {
        int first = 0;
        while (first + 1 < text.length()
                && text.charAt(first) == '0'
                && Character.isLetterOrDigit(text.charAt(first + 1))) {
            first++;
        }
        return text.substring(first);
    }
}
