package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.written.Edit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Over seeded random data and every kind of join, holds {@code braid why} to what {@code braid run} does. */
class WhyAgreementIT {
    private static final int SEEDS = Integer.getInteger("braid.seeds", 4);
    private static final long START = 1_700_000_000_000L;
    private static final String OUTER = "<outer>";
    private static final String ON = "ON a.k = b.k AND a.v <= b.v";

    /** Each follows {@code FROM}. The last column is the kinds of fix that some seed must lead to. */
    private static final List<List<String>> QUERIES = List.of(
            query(
                    "a <outer> JOIN b " + ON + " GROUP BY TumblingWindow(ms, 100)",
                    "interval_join key_expression drop_condition longer_watermark"),
            query(
                    "a <outer> JOIN b ON a.k = b.k AND a.ts - b.ts BETWEEN 0 AND 10 GROUP BY TumblingWindow(ms, 50)",
                    "wider_bound interval_join"),
            query("a <outer> JOIN b USING (k) GROUP BY HoppingWindow(ms, 20, 10)", "interval_join key_expression"),
            query("a CROSS JOIN b GROUP BY TumblingWindow(ms, 10)", "interval_join"),
            query(
                    "a <outer> JOIN b " + ON + " GROUP BY SlidingWindow(ms, 8)",
                    "interval_join drop_condition longer_watermark"),
            query(
                    "a <outer> JOIN b ON a.k = b.k AND abs(a.ts - b.ts) < 6 GROUP BY SessionWindow(ms, 500, 12)",
                    "wider_bound key_expression"),
            query("a <outer> JOIN b " + ON + " GROUP BY CountWindow(5)", "interval_join"),
            query("a <outer> JOIN b " + ON + " GROUP BY StateWindow(v > 1, v = 0)", "key_expression"),
            query(
                    "a JOIN b " + ON
                            + " JOIN c ON c.k = b.k AND c.ts - b.ts BETWEEN -5 AND 5 GROUP BY SlidingWindow(ms, 40)",
                    "wider_bound drop_condition"),
            query("a JOIN b " + ON + " JOIN c ON c.k = a.k GROUP BY HoppingWindow(ms, 40, 20)", "interval_join"),
            query(
                    "a <outer> JOIN b ON a.v <= b.v AND a.k = b.k AND b.ts BETWEEN a.ts - 5ms AND a.ts",
                    "wider_bound drop_condition longer_watermark"),
            query(
                    "a <outer> JOIN b ON (a.v < 4 OR b.v < 2) AND b.v BETWEEN 1 AND 8 AND (b.k) = a.k WITHIN 6ms",
                    "wider_bound drop_condition"),
            query("a <outer> JOIN b ON a.k = b.k AND a.ts + 3 > b.ts AND 4 >= a.ts - b.ts WITHIN 5ms", "wider_bound"),
            query("a <outer> JOIN b ON a.k = b.k AND a.ts = b.ts", "wider_bound"),
            query("a <outer> JOIN b " + ON + " WITHIN 8ms ONE TO ONE", "wider_bound key_expression longer_watermark"),
            query("a ASOF LEFT JOIN b ON a.k = b.k AND a.ts >= b.ts WITHIN 5ms", "wider_bound key_expression"),
            query("a ASOF JOIN b " + ON + " AND a.ts < b.ts", "drop_condition"),
            query("a NEAREST JOIN b " + ON + " WITHIN 4ms", "wider_bound drop_condition longer_watermark"),
            query("a <outer> JOIN t ON a.k = t.k AND a.v > t.v", "key_expression drop_condition"),
            query("c a <outer> JOIN t ON a.k = t.k GROUP BY TumblingWindow(ms, 100)", "key_expression"),
            query("a <outer> JOIN fresh ON a.k = fresh.k AND a.v > fresh.v", "key_expression drop_condition"),
            query("t <outer> JOIN c a ON a.k = t.k GROUP BY SlidingWindow(ms, 20)", "key_expression"),
            query("a <outer> JOIN b " + ON + " AND a.ts <= b.ts", "drop_condition"),
            query("(SELECT * FROM strict WHERE v > 0) a <outer> JOIN b ON a.k = b.k WITHIN 9ms", "longer_watermark"),
            query(
                    "a LEFT JOIN b ON a.k = b.k WITHIN 9ms JOIN c ON c.k = a.k AND c.ts BETWEEN b.ts - 4 AND b.ts + 4",
                    "wider_bound"),
            query(
                    "a JOIN b ON a.k = b.k WITHIN 9ms ASOF JOIN c ON c.k = b.k AND b.ts >= c.ts WITHIN 7ms",
                    "key_expression"),
            query("RECONCILE(a KEY (k, v), b KEY (k, v))", "key_expression"),
            query("RECONCILE(a KEY (k), b KEY (k) MANY, c KEY (k) WITHIN 8ms)", "wider_bound longer_watermark"));

    @TempDir
    Path folder;

    static List<List<String>> queries() {
        return QUERIES;
    }

    @ParameterizedTest
    @MethodSource("queries")
    void namesExactlyTheUnmatchedAndKeepsItsPromises(List<String> query) throws IOException {
        Set<Object> kindsOfFix = new HashSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            writeFiles(new Random(seed));
            String type = List.of("INNER", "LEFT", "RIGHT", "FULL").get(seed % 4);
            String script = script(query.get(0).replace(OUTER, type));
            String context = "seed " + seed + ": " + script;

            List<String> named =
                    positions(braid("why", "-e", script, "--format", "jsonl").output());
            assertThat((long) named.size()).as(context).isEqualTo(missedInTally(script));
            assertThat(named).as(context).containsExactlyInAnyOrderElementsOf(leftOut(query.get(0)));

            for (Object step :
                    list(json(braid("why", "-e", script, "--format", "json").output()), "steps")) {
                for (Object fix : list(step, "fixes")) {
                    kindsOfFix.add(field(fix, "kind"));
                    checkPromise(script, field(step, "name"), fix, context);
                }
            }
        }
        assertThat(kindsOfFix).contains((Object[]) query.get(1).split(" "));
    }

    private void checkPromise(String script, Object stepName, Object fix, String context) throws IOException {
        List<Edit> edits = new ArrayList<>();
        for (Object edit : list(fix, "edits")) {
            edits.add(
                    new Edit(((Long) field(edit, "start")).intValue(), ((Long) field(edit, "end")).intValue(), (String)
                            field(edit, "replacement")));
        }
        String fixed = Edit.apply(edits, script);
        Object step = matchingSteps(fixed).stream()
                .filter(counts -> field(counts, "name").equals(stepName))
                .findFirst()
                .orElseThrow();
        Map<Object, Object> matched = new HashMap<>();
        ((Map<?, ?>) field(step, "inputs")).forEach((alias, account) -> matched.put(alias, count(account, "matched")));
        assertThat(matched).as(context + "\nfixed: " + fixed).isEqualTo(field(fix, "matched"));
        assertThat(field(step, "out")).as(context + "\nfixed: " + fixed).isEqualTo(field(fix, "out"));
    }

    /** An inner join rejects the records that an outer one would give alone, and a reconcile gives each key's. */
    private List<String> leftOut(String query) throws IOException {
        List<String> positions = new ArrayList<>();
        if (query.startsWith("RECONCILE")) {
            List<String> inputs = query.contains("c KEY") ? List.of("a", "b", "c") : List.of("a", "b");
            for (String input : inputs) {
                String lacking =
                        inputs.stream().map(alias -> alias + "_Count = 0").collect(Collectors.joining(" OR "));
                String script = script(query + " WHERE " + lacking)
                        .replace("SELECT a.n", "SELECT collect(" + input + ".n) AS lines");
                for (String row : braid("run", "-e", script).rows()) {
                    List<?> lines = field(json(row), "lines") instanceof List<?> all ? all : List.of();
                    // Repeats where none are expected count as duplicates.
                    lines.stream()
                            .limit(query.contains(input + " KEY (k) MANY") ? Long.MAX_VALUE : 1)
                            .forEach(line -> positions.add(input + " " + input + ".jsonl:" + line));
                }
            }
            return positions;
        }
        // To make the first of two joins inner would change what the second is given.
        boolean keepsFirstLeft = query.startsWith("a LEFT JOIN");
        String inner = query.replace(OUTER, "INNER").replace("ASOF LEFT", "ASOF");
        braid("run", "-e", script(inner), "--rejects", "rejects.jsonl");
        for (String line : Files.readAllLines(folder.resolve("rejects.jsonl"))) {
            if (Set.of("unmatched", "no_key").contains(field(json(line), "reason"))) {
                positions.addAll(positions(line));
            }
        }
        if (keepsFirstLeft) {
            leftOut(query.substring(0, query.indexOf(" JOIN c")).replace("LEFT", "INNER")).stream()
                    .filter(position -> position.startsWith("a "))
                    .forEach(positions::add);
        }
        return positions;
    }

    private long missedInTally(String script) throws IOException {
        long missed = 0;
        for (Object step : matchingSteps(script)) {
            for (Object account : ((Map<?, ?>) field(step, "inputs")).values()) {
                missed += count(account, "unmatched") + count(account, "no_key");
            }
        }
        return missed;
    }

    private List<?> matchingSteps(String script) throws IOException {
        braid("run", "-e", script, "--tally", "tally.json");
        return list(json(Files.readString(folder.resolve("tally.json"))), "steps").stream()
                .filter(step -> ((String) field(step, "kind")).matches(".*_join|reconcile"))
                .toList();
    }

    /** Each event reaches each input a little apart, and now and then misspelled, late, twice or not at all. */
    private void writeFiles(Random random) throws IOException {
        int events = 30 + random.nextInt(300);
        int keys = 2 + random.nextInt(events);
        long eventSeed = random.nextLong();
        for (String name : List.of("a", "b", "c", "t")) {
            Random shared = new Random(eventSeed);
            List<String> records = new ArrayList<>();
            long time = START;
            for (int event = 0; event < events; event++) {
                time += shared.nextInt(30);
                int key = shared.nextInt(keys);
                for (int copies = List.of(0, 1, 1, 1, 1, 1, 1, 2).get(random.nextInt(8)); copies > 0; copies--) {
                    String record = "\"k\":" + spelling(key, random) + ",\"v\":" + random.nextInt(10) + ",\"ts\":"
                            + (time + random.nextInt(12));
                    records.add(
                            Math.max(0, records.size() - (random.nextInt(12) == 0 ? random.nextInt(4) : 0)), record);
                }
            }
            Files.write(
                    folder.resolve(name + ".jsonl"),
                    IntStream.range(0, records.size())
                            .mapToObj(line -> "{\"n\":" + (line + 1) + "," + records.get(line) + "}")
                            .toList());
        }
    }

    private static String spelling(int key, Random random) {
        String plain = key % 2 == 0 ? "id" + key : String.valueOf(key);
        return switch (random.nextInt(30)) {
            case 0 -> "null";
            case 1 -> '"' + plain.toUpperCase(Locale.ROOT) + '"';
            case 2 -> "\" " + plain + "\\u00a0\"";
            case 3 -> "\"00" + plain + '"';
            case 4 -> key % 2 == 0 ? "\"id " + key + '"' : '"' + plain + ".0\"";
            default -> key % 2 == 0 ? '"' + plain + '"' : plain;
        };
    }

    /** The comment has a character of two UTF-16 units, which edits must count as such. */
    private static String script(String from) {
        return """
                -- \uD83E\uDDF6
                CREATE STREAM a () WITH (DATASOURCE="a.jsonl", TIMESTAMP="ts", WATERMARK="5ms");
                CREATE STREAM b () WITH (DATASOURCE="b.jsonl", WATERMARK="0s", TIMESTAMP="ts");
                CREATE STREAM c () WITH (DATASOURCE="c.jsonl", TIMESTAMP="ts");
                CREATE STREAM strict () WITH (DATASOURCE="a.jsonl", TIMESTAMP="ts", WATERMARK="2ms", LATE="reject");
                CREATE TABLE t () WITH (DATASOURCE="t.jsonl");
                CREATE TABLE fresh () WITH (DATASOURCE="t.jsonl", REFRESH="1h");
                SELECT a.n FROM\s""" + from;
    }

    private Run braid(String... arguments) {
        Run run = Run.in(folder, arguments);
        assertThat(run.status())
                .as(String.join(" ", arguments) + "\n" + run.errors())
                .isZero();
        return run;
    }

    private static List<String> query(String from, String kindsOfFix) {
        return List.of(from, kindsOfFix);
    }

    private static List<String> positions(String lines) {
        return lines.lines()
                .map(WhyAgreementIT::json)
                .map(line -> field(line, "input") + " " + field(line, "position"))
                .toList();
    }

    private static Object json(String text) {
        return JsonText.parse(text);
    }

    private static Object field(Object object, String name) {
        return ((Map<?, ?>) object).get(name);
    }

    private static List<?> list(Object object, String name) {
        return (List<?>) field(object, name);
    }

    private static long count(Object account, String outcome) {
        return field(account, outcome) instanceof Long count ? count : 0;
    }
}
