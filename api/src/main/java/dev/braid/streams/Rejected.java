package dev.braid.streams;

import dev.braid.streams.tally.Outcome;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A record that was set aside. It is a copy, which no step keeps.
 *
 * @param step the name of the step, or the source, that set it aside
 * @param position where it was read, such as {@code orders.csv:7}
 * @param detail why, as a phrase
 * @param value null if it was malformed
 * @param text what was read, if it was malformed; in Base64 if that is not UTF-8
 */
public record Rejected<V>(
        Outcome reason,
        String step,
        String position,
        String detail,
        @Nullable V value,
        @Nullable String text) {
    static Object of(
            String reason, String step, String position, String detail, @Nullable Object value, @Nullable String text) {
        return new Rejected<>(Outcome.valueOf(reason.toUpperCase(Locale.ROOT)), step, position, detail, value, text);
    }
}
