package dev.braid.internal.runtime.shape;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.AnalyticCall;
import dev.braid.internal.core.plan.Windowing;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Boils parts of a plan down to short texts that are equal if they mean the same, however they were written and in
 * whichever slots their cells are. Checkpoints keep these texts, so a change to a record of the plan that changes them
 * needs a migration; {@code SavedStateIT} notices one.
 */
final class Digests {
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private Digests() {}

    /** For a part that reads no cells. */
    static String of(@Nullable Object part) {
        return of(part, List.of());
    }

    /** For a part that reads rows with these cells. */
    static String of(@Nullable Object part, List<Cell> cells) {
        StringBuilder text = new StringBuilder();
        spell(part, cells, text);
        long hash = FNV_BASIS;
        for (int at = 0; at < text.length(); at++) {
            hash = (hash ^ text.charAt(at)) * FNV_PRIME;
        }
        return Long.toUnsignedString(hash, Character.MAX_RADIX);
    }

    private static void spell(@Nullable Object part, List<Cell> cells, StringBuilder text) {
        if (part instanceof Term term) {
            spell(term.expression(), cells, text);
        } else if (part instanceof Expression.Column column) {
            text.append('@').append(cells.get(column.slot()).id());
        } else if (part instanceof Optional<?> optional) {
            spell(optional.orElse(null), cells, text);
        } else if (part instanceof Map<?, ?> map) {
            spell(
                    map.entrySet().stream()
                            .map(entry -> of(Arrays.asList(entry.getKey(), entry.getValue()), cells))
                            .sorted()
                            .toList(),
                    cells,
                    text);
        } else if (part instanceof List<?> list) {
            text.append('(');
            list.forEach(element -> spell(element, cells, text));
            text.append(')');
        } else if (part instanceof Record record) {
            text.append(record.getClass().getSimpleName());
            spell(meaningOf(record), cells, text);
        } else {
            String plain = part instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(part);
            text.append(part instanceof String ? '"' : '#')
                    .append(plain.length())
                    .append(':')
                    .append(plain);
        }
    }

    /** Its components, less its user's wording, and with cells in place of slots. */
    private static List<@Nullable Object> meaningOf(Record record) {
        if (record instanceof Expression.StreamName) {
            return List.of();
        }
        if (record instanceof Expression.WindowEdge edge) {
            return List.of(edge.window(), new Expression.Column(edge.windowSlot()), edge.start());
        }
        if (record instanceof Windowing windowing) {
            boolean byTime = windowing.slot() == Windowing.BY_TIME;
            return Arrays.asList(
                    windowing.window(), byTime ? null : new Expression.Column(windowing.slot()), windowing.tagged());
        }
        if (record instanceof AnalyticCall call) {
            return Arrays.asList(call.function(), call.arguments(), call.distance(), call.ignoreNull(), call.when());
        }
        List<@Nullable Object> components = new ArrayList<>();
        for (RecordComponent component : requireNonNull(record.getClass().getRecordComponents())) {
            try {
                components.add(component.getAccessor().invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("a plan is made of public records", e);
            }
        }
        return components;
    }
}
