package dev.braid.internal.profile;

import dev.braid.connector.Source;
import dev.braid.internal.core.text.Counts;
import dev.braid.internal.core.text.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the first records of an input hold.
 *
 * @param records how many were looked at, malformed ones apart
 * @param isWhole whether the input has no more
 * @param firstMalformed the position and cause of the first that could not be read
 */
public record Profile(
        int records,
        boolean isWhole,
        long malformed,
        @Nullable String firstMalformed,
        List<Column> columns) {

    /** So many values take a few seconds, and some 300 MiB at worst. */
    public static final int USUAL_MOST_VALUES = 5_000_000;

    private static final int MOST_PARTS_TRIED = 8;
    private static final int MOST_KEYS = 3;
    private static final double LEAST_SHARE_DISTINCT = 0.9;

    /**
     * Columns that tell the records apart, or nearly.
     *
     * @param repeats how many records have no key, or that of an earlier one
     */
    public record LikelyKey(List<String> columns, int repeats) {}

    /** Reads a finite source until it ends, or about so many values have been seen. */
    public static Profile of(Source source, int mostValues) {
        return new ProfileReader(source, mostValues).read();
    }

    /** For records that are at hand, such as some that a live source gave. */
    public static Profile of(List<? extends Map<String, @Nullable Object>> sample) {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (int record = 0; record < sample.size(); record++) {
            for (Map.Entry<String, @Nullable Object> field : sample.get(record).entrySet()) {
                columns.computeIfAbsent(field.getKey(), Column::new).add(record, field.getValue());
            }
        }
        return new Profile(sample.size(), false, 0, null, List.copyOf(columns.values()));
    }

    /** Present if some records could not be read. */
    public Optional<String> describeMalformed() {
        return Optional.ofNullable(firstMalformed)
                .map(first -> Counts.of(malformed, "malformed record") + ", the first at " + first);
    }

    /** The name matches exactly, else ignoring case and surrounding spaces. */
    public Optional<Column> column(String name) {
        return columns.stream()
                .filter(column -> Spelling.fold(column.name()).equals(Spelling.fold(name)))
                .min(Comparator.comparing(column -> !column.name().equals(name)));
    }

    /** The columns that could be an event time: those with the fewest gaps first, and of those the best sorted. */
    public List<Column> timeColumns() {
        return columns.stream()
                .filter(column -> column.timing().isPresent())
                .sorted(Comparator.comparingInt((Column column) -> -column.filled())
                        .thenComparingLong(
                                column -> column.timing().orElseThrow().outOfOrder()))
                .toList();
    }

    /** The best few. Pairs of columns are tried only if no single one will do. */
    public List<LikelyKey> likelyKeys() {
        List<Column> suitable = columns.stream().filter(Column::suitsAKey).toList();
        List<LikelyKey> keys = new ArrayList<>();
        for (Column column : suitable) {
            // Times that happen to differ identify nothing by themselves.
            if (column.timing().isEmpty()) {
                addIfLikely(List.of(column.name()), column.keys, keys);
            }
        }
        if (keys.isEmpty()) {
            List<Column> parts = suitable.stream()
                    .sorted(Comparator.comparingInt(column -> -column.distinct()))
                    .limit(MOST_PARTS_TRIED)
                    .sorted(Comparator.comparingInt(columns::indexOf))
                    .toList();
            for (int first = 0; first < parts.size(); first++) {
                for (Column second : parts.subList(first + 1, parts.size())) {
                    Column one = parts.get(first);
                    addIfLikely(List.of(one.name(), second.name()), one.keys.with(second.keys), keys);
                }
            }
        }
        return keys.stream()
                .sorted(Comparator.comparing((LikelyKey key) ->
                                !KeyNames.looksLikeAKey(key.columns().get(0)))
                        .thenComparingInt(LikelyKey::repeats))
                .limit(MOST_KEYS)
                .toList();
    }

    private void addIfLikely(List<String> names, KeyHashes hashes, List<LikelyKey> keys) {
        int distinct = hashes.distinct();
        // In a short file, a single repeat is a large share.
        boolean isNearly = distinct >= LEAST_SHARE_DISTINCT * records
                || (distinct >= records - 1 && KeyNames.looksLikeAKey(names.get(0)));
        if (distinct > 0 && isNearly) {
            keys.add(new LikelyKey(names, records - distinct));
        }
    }
}
