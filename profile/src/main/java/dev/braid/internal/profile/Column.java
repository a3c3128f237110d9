package dev.braid.internal.profile;

import dev.braid.internal.core.key.Looseness;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.Values;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One column, or one field of schemaless records, over the records that were looked at. */
public final class Column {
    private static final int SAMPLES = 3;

    final KeyHashes keys = new KeyHashes();
    final KeyHashes looseKeys = new KeyHashes();

    private final String name;
    private final TimeWatch times;
    private final Set<String> samples = new LinkedHashSet<>();
    private ValueType type = ValueType.EMPTY;
    private int filled;

    Column(String name) {
        this.name = name;
        this.times = new TimeWatch(name);
    }

    /** One that is known to exist, and of which no value has been seen. */
    public static Column unseen(String name) {
        return new Column(name);
    }

    public String name() {
        return name;
    }

    public ValueType type() {
        return type;
    }

    /** How many records have a value in it. */
    public int filled() {
        return filled;
    }

    /** How many values it has that differ as keys do. */
    public int distinct() {
        return keys.distinct();
    }

    /** Its first few distinct values, as text. */
    public List<String> samples() {
        return List.copyOf(samples);
    }

    /** Present if its values read as times. */
    public Optional<Timing> timing() {
        return Optional.ofNullable(times.timing());
    }

    /** Amounts, flags and nested values can be equated, but are seldom meant to be. */
    boolean suitsAKey() {
        return type == ValueType.INTEGER || type == ValueType.TEXT || type == ValueType.MIXED || type.isTime();
    }

    void add(int record, @Nullable Object value) {
        if (value == null) {
            return;
        }
        filled++;
        type = type.and(ValueType.of(value, times.add(value)));
        if (samples.size() < SAMPLES) {
            samples.add(Values.text(value));
        }
        String spelling = value instanceof Number number
                ? Numbers.shortestSpelling(number)
                : Values.normalize(Values.text(value));
        keys.set(record, spelling);
        looseKeys.set(record, value instanceof String ? Looseness.loosen(spelling, Looseness.ALL) : spelling);
    }
}
