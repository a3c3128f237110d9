package dev.braid.internal.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.formats.plugin.SpelledTimes;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the values of one column, element or member have been, from which comes a type that holds them all. */
final class Evidence {
    private enum Kind {
        BOOLEAN,
        NUMBER,
        TEXT,
        BYTES,
        DATE,
        LOCAL_TIME,
        INSTANT,
        LIST,
        OBJECT
    }

    /** Past this, an object's names are likelier to be data than a schema. */
    private static final int MOST_MEMBERS = 256;

    private static final Instant EARLIEST_IN_NANOS =
            Instant.EPOCH.plusNanos(Long.MIN_VALUE).plusSeconds(1);
    private static final Instant LATEST_IN_NANOS = Instant.EPOCH.plusNanos(Long.MAX_VALUE);

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final NumberEvidence numbers = new NumberEvidence();
    private final Map<String, Evidence> members = new LinkedHashMap<>();
    private @Nullable Evidence elements;
    private boolean isAllText = true;
    private boolean hasHalfPairs;
    private boolean needsNanos;
    private boolean outrunsNanos;
    private boolean outrunsMicros;

    void observe(@Nullable Object value) {
        if (value == null) {
            return;
        }
        isAllText &= value instanceof String;
        if (value instanceof String text) {
            observeText(text);
        } else if (value instanceof Number number) {
            kinds.add(Kind.NUMBER);
            numbers.observe(number);
        } else if (value instanceof List<?> list) {
            kinds.add(Kind.LIST);
            elements = elements == null ? new Evidence() : elements;
            list.forEach(elements::observe);
        } else if (value instanceof Map<?, ?> object) {
            kinds.add(Kind.OBJECT);
            object.forEach(this::observeMember);
        } else if (!observeTime(value)) {
            kinds.add(value instanceof Boolean ? Kind.BOOLEAN : value instanceof byte[] ? Kind.BYTES : Kind.TEXT);
        }
    }

    /** Adds the path of each column whose values share no type to {@code mixed}. */
    Column column(String name, String path, List<String> mixed) {
        Column column = kinds.size() == 1 && !hasHalfPairs ? typed(name, path, mixed) : null;
        if (column != null) {
            return column;
        }
        if (!isAllText) {
            mixed.add(path);
        }
        // Half of a surrogate pair has no UTF-8 form, but JSON can spell it.
        boolean needsJson = hasHalfPairs || kinds.contains(Kind.LIST) || kinds.contains(Kind.OBJECT);
        return needsJson ? Leaves.json(name) : Leaves.text(name);
    }

    private @Nullable Column typed(String name, String path, List<String> mixed) {
        Kind kind = kinds.iterator().next();
        return switch (kind) {
            case BOOLEAN -> Leaves.truth(name);
            case NUMBER -> numbers.column(name);
            case TEXT -> Leaves.text(name);
            case BYTES -> Leaves.bytes(name);
            case DATE -> outrunsMicros ? null : Leaves.date(name);
            case LOCAL_TIME, INSTANT ->
                outrunsMicros || (needsNanos && outrunsNanos)
                        ? null
                        : Leaves.timestamp(name, kind == Kind.INSTANT, needsNanos);
            case LIST -> new Column.ListOf(name, requireNonNull(elements).column("element", path + "[]", mixed));
            case OBJECT ->
                members.isEmpty() || members.size() > MOST_MEMBERS ? Leaves.json(name) : struct(name, path, mixed);
        };
    }

    private Column struct(String name, String path, List<String> mixed) {
        List<Column> fields = new ArrayList<>();
        members.forEach((member, evidence) -> fields.add(evidence.column(member, path + "." + member, mixed)));
        return new Column.Struct(name, fields);
    }

    private void observeText(String text) {
        if (kinds.contains(Kind.TEXT) || !observeTime(SpelledTimes.read(text))) {
            kinds.add(Kind.TEXT);
            for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
                int character = text.codePointAt(at);
                hasHalfPairs |= character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE;
            }
        }
    }

    private void observeMember(Object name, @Nullable Object value) {
        if (members.size() <= MOST_MEMBERS) {
            members.computeIfAbsent(name.toString(), unused -> new Evidence()).observe(value);
        }
    }

    private boolean observeTime(@Nullable Object value) {
        Instant instant = Leaves.instantOf(value);
        if (instant == null) {
            return false;
        }
        kinds.add(value instanceof LocalDate ? Kind.DATE : value instanceof Instant ? Kind.INSTANT : Kind.LOCAL_TIME);
        needsNanos |= instant.getNano() % 1000 != 0;
        outrunsNanos |= instant.isBefore(EARLIEST_IN_NANOS) || instant.isAfter(LATEST_IN_NANOS);
        outrunsMicros |= Math.abs(instant.getEpochSecond()) > Long.MAX_VALUE / 1_000_000 - 1;
        return true;
    }
}
