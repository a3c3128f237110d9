package dev.braid.internal.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Four seeded files, declared to Braid and to DuckDB as streams {@code a} to {@code d} and tables {@code ta} to {@code
 * td}. Each has {@code id} (its position), keys {@code k}, {@code j} and {@code tag}, a value {@code v} and a time
 * {@code ts}. Times tie, keys repeat, and all but {@code id} and {@code ts} can be null.
 *
 * <p>Streams {@code hasty_a} to {@code hasty_d} read the same files with a short wait, and pass their late records on.
 * DuckDB's copies mark those in a column {@code late}.
 */
final class RandomFiles {
    static final List<String> NAMES = List.of("a", "b", "c", "d");

    private static final List<String> COLUMNS = List.of("id", "k", "j", "tag", "v", "ts");
    private static final List<String> TAGS = List.of("red", "Red", "green", "blue");
    private static final long START_MILLIS = 1_700_000_000_000L;
    private static final int WAIT_MILLIS = 8;

    private enum Order {
        SORTED,
        SHUFFLED,
        STRAGGLING
    }

    private enum Spelling {
        MILLISECONDS,
        MICROSECONDS,
        TEXT
    }

    private final Random random;
    private final StringBuilder braid = new StringBuilder();
    private final StringBuilder duckDb = new StringBuilder();

    RandomFiles(Path folder, int seed, int records) throws IOException {
        random = new Random(seed * 7919L);
        for (int input = 0; input < NAMES.size(); input++) {
            Order order = Order.values()[(seed + random.nextInt(2)) % Order.values().length];
            // Mixed spellings of time are a case of their own, so half of the seeds do without.
            Spelling spelling = seed % 2 == 0 ? Spelling.MILLISECONDS : Spelling.values()[random.nextInt(3)];
            add(folder, NAMES.get(input), times(records, order), order, spelling);
        }
    }

    String braidDeclarations() {
        return braid.toString();
    }

    /** DuckDB reads the same files, and always holds {@code ts} in epoch milliseconds. */
    String duckDbDeclarations() {
        return duckDb.toString();
    }

    private void add(Path folder, String name, List<Integer> times, Order order, Spelling spelling) throws IOException {
        List<Map<String, @Nullable Object>> records = new ArrayList<>();
        for (int time : times) {
            records.add(record(records.size() + 1, time, spelling));
        }
        boolean csv = random.nextBoolean();
        Path file = folder.resolve(name + (csv ? ".csv" : ".jsonl"));
        Files.writeString(file, csv ? asCsv(records) : asJsonLines(records));
        declareToBraid(name, file, order, spelling);
        declareToDuckDb(name, file, csv, order, spelling);
    }

    private List<Integer> times(int records, Order order) {
        List<Integer> times = new ArrayList<>();
        int time = random.nextInt(10);
        for (int i = 0; i < records; i++) {
            time += random.nextInt(25) == 0 ? 45 : random.nextInt(5);
            boolean straggles = order == Order.STRAGGLING && random.nextInt(3) == 0;
            times.add(straggles ? time - random.nextInt(2 * WAIT_MILLIS) : time);
        }
        if (order == Order.SHUFFLED) {
            Collections.shuffle(times, random);
        }
        return times;
    }

    private Map<String, @Nullable Object> record(int id, int time, Spelling spelling) {
        long millis = START_MILLIS + time;
        Map<String, @Nullable Object> record = new LinkedHashMap<>();
        record.put("id", id);
        // Keys drift with time, so that a join with no time bound grows only in step with the files.
        record.put("k", orNull(time / 40 + random.nextInt(4)));
        record.put("j", orNull(random.nextInt(3)));
        record.put("tag", orNull(TAGS.get(random.nextInt(TAGS.size()))));
        record.put("v", orNull(random.nextInt(20) - 5));
        record.put(
                "ts",
                switch (spelling) {
                    case MILLISECONDS -> millis;
                    case MICROSECONDS -> millis * 1000;
                    case TEXT -> Instant.ofEpochMilli(millis).toString();
                });
        return record;
    }

    private @Nullable Object orNull(Object value) {
        return random.nextInt(10) == 0 ? null : value;
    }

    private static String asCsv(List<Map<String, @Nullable Object>> records) {
        StringBuilder text = new StringBuilder(String.join(",", COLUMNS)).append('\n');
        for (Map<String, @Nullable Object> record : records) {
            text.append(COLUMNS.stream()
                    .map(column -> Objects.toString(record.get(column), ""))
                    .collect(joining(",", "", "\n")));
        }
        return text.toString();
    }

    private String asJsonLines(List<Map<String, @Nullable Object>> records) {
        StringBuilder text = new StringBuilder();
        for (Map<String, @Nullable Object> record : records) {
            List<String> fields = new ArrayList<>();
            for (String column : COLUMNS) {
                Object value = record.get(column);
                if (value != null || random.nextBoolean()) {
                    fields.add('"' + column + "\":" + (value instanceof String ? "\"" + value + '"' : value));
                }
            }
            text.append('{').append(String.join(",", fields)).append("}\n");
        }
        return text.toString();
    }

    private void declareToBraid(String name, Path file, Order order, Spelling spelling) {
        String unit = spelling == Spelling.MICROSECONDS ? ", TIMESTAMP_UNIT='us'" : "";
        String wait = order == Order.STRAGGLING ? ", WATERMARK='" + WAIT_MILLIS + "ms', LATE='reject'" : "";
        braid.append("CREATE STREAM %s () WITH (DATASOURCE='%s', TIMESTAMP='ts'%s%s);\n"
                .formatted(name, file.getFileName(), unit, wait));
        braid.append("CREATE STREAM hasty_%s () WITH (DATASOURCE='%s', TIMESTAMP='ts'%s, WATERMARK='3ms');\n"
                .formatted(name, file.getFileName(), unit));
        braid.append("CREATE TABLE t%s () WITH (DATASOURCE='%s');\n".formatted(name, file.getFileName()));
    }

    private void declareToDuckDb(String name, Path file, boolean csv, Order order, Spelling spelling) {
        String millis = switch (spelling) {
            case MILLISECONDS -> "ts::BIGINT";
            case MICROSECONDS -> "ts::BIGINT // 1000";
            case TEXT -> "epoch_ms(ts::TIMESTAMP)";
        };
        duckDb.append("""
                CREATE TABLE t%s AS SELECT * REPLACE (%s AS ts) FROM %s('%s',
                    columns = {id: 'BIGINT', k: 'BIGINT', j: 'BIGINT', tag: 'VARCHAR', v: 'BIGINT', ts: 'VARCHAR'}%s);
                """.formatted(
                        name,
                        millis,
                        csv ? "read_csv" : "read_json",
                        file.toString().replace("'", "''"),
                        csv ? ", header = true" : ""));
        duckDb.append("CREATE TABLE hasty_%s AS SELECT *, ts < max(ts) OVER (ORDER BY id) - 3 AS late FROM t%s;\n"
                .formatted(name, name));
        String onTime = order == Order.STRAGGLING ? " QUALIFY ts >= max(ts) OVER (ORDER BY id) - " + WAIT_MILLIS : "";
        duckDb.append("CREATE TABLE %s AS SELECT * FROM t%s%s;\n".formatted(name, name, onTime));
    }
}
