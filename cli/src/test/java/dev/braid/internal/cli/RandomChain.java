package dev.braid.internal.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A random join of three or four of the {@link RandomFiles}, worded for both engines as it grows. */
final class RandomChain {
    static final List<String> TYPES = List.of("INNER", "LEFT", "RIGHT", "FULL");
    static final List<String> SIDES = List.of("INNER", "LEFT");

    private static final List<String> KEYS = List.of(
            "L.k = R.k",
            "R.k = L.k",
            "L.k = R.k AND L.j = R.j",
            "L.k + 1 = R.k",
            "L.k = R.k AND lower(L.tag) = lower(R.tag)",
            "coalesce(L.k, 0) = R.k - R.j");
    private static final List<String> FURTHER = List.of(
            "L.v < R.v", "L.v > 0", "R.v > 0", "(L.v > 6 OR R.tag = 'red')", "L.tag <> R.tag", "R.j IS NOT NULL");
    private static final List<String> BOUNDS = List.of(
            "R.ts BETWEEN L.ts - 12ms AND L.ts",
            "R.ts BETWEEN L.ts + 3ms AND L.ts + 25ms",
            "L.ts - R.ts BETWEEN 0ms AND 15ms",
            "abs(L.ts - R.ts) <= 9ms",
            "R.ts > L.ts - 7ms AND L.ts + 11ms > R.ts",
            "L.ts >= R.ts + 5ms AND L.ts < R.ts + 30ms");
    private static final List<String> FILTERS =
            List.of("L.v > 0", "L.id IS NULL", "L.id IS NOT NULL", "coalesce(L.v, 0) <= coalesce(R.v, 0)", "L.j = R.j");

    private final Random random;
    private final List<String> inputs = new ArrayList<>(List.of("a"));
    private final List<String> streams = new ArrayList<>(List.of("a"));
    private final StringBuilder braid = new StringBuilder();
    private final StringBuilder duckDb = new StringBuilder();

    private RandomChain(Random random) {
        this.random = random;
    }

    /** Any mix of the kinds that need no window. */
    static Question mixed(Random random) {
        RandomChain chain = new RandomChain(random);
        List<String> names = chain.laterInputs();
        for (String name : names) {
            chain.joinAnyKind(name, name.equals(names.get(names.size() - 1)));
            chain.inputs.add(name);
        }
        String where = chain.filter();
        String columns = chain.ids();
        return new Question(
                "SELECT " + columns + " FROM a" + chain.braid + where,
                "SELECT " + columns + " FROM a" + chain.duckDb + where,
                false);
    }

    /** Window joins, and perhaps table joins, under one tumbling or hopping window. */
    static Question windowed(Random random) {
        RandomChain chain = new RandomChain(random);
        int hop = chain.pick(List.of(10, 20, 25));
        int size = chain.pick(List.of(hop, 2 * hop, hop + 15));
        for (String name : chain.laterInputs()) {
            chain.joinInWindow(name, size, hop);
            chain.inputs.add(name);
        }
        String where = chain.filter();
        String window =
                size == hop ? "TumblingWindow(ms, " + size + ")" : "HoppingWindow(ms, " + size + ", " + hop + ")";
        return new Question(
                "SELECT window_end() AS w, %s FROM a%s%s GROUP BY %s"
                        .formatted(chain.ids(), chain.braid, where, window),
                "SELECT %s, %s FROM windows(a, %d, %d) a%s%s"
                        .formatted(chain.first("w"), chain.ids(), size, hop, chain.duckDb, where),
                false);
    }

    static String keyCondition(Random random, String left, String right) {
        String condition = KEYS.get(random.nextInt(KEYS.size()));
        if (random.nextInt(3) == 0) {
            condition += " AND " + FURTHER.get(random.nextInt(FURTHER.size()));
        }
        return between(condition, left, right);
    }

    private static String between(String condition, String left, String right) {
        return condition.replace("L.", left + ".").replace("R.", right + ".");
    }

    private List<String> laterInputs() {
        return RandomFiles.NAMES.subList(1, 3 + random.nextInt(2));
    }

    private void joinAnyKind(String name, boolean last) {
        String on = keyCondition(random, pick(inputs), name);
        int kind = random.nextInt(7);
        if (kind == 0) {
            // A table's unmatched rows have no time, so what a later join by time does with them is not plain SQL.
            joinAlike(pick(last ? TYPES : SIDES), "t" + name + " " + name, on);
            return;
        }
        switch (kind) {
            case 1 -> joinAlike(pick(TYPES), name, on);
            case 2, 3 -> joinAlike(pick(TYPES), name, on + " AND " + between(pick(BOUNDS), pick(streams), name));
            case 4 -> joinWithin(name, on);
            case 5 -> joinAsOf(name, on);
            default -> joinNearest(name, on);
        }
        streams.add(name);
    }

    private void joinAlike(String type, String input, String on) {
        String join = "\n%s JOIN %s ON %s".formatted(type, input, on);
        braid.append(join);
        duckDb.append(join);
    }

    private void joinWithin(String name, String on) {
        int within = random.nextInt(20);
        joinAlike(pick(TYPES), name, on);
        braid.append(" WITHIN %dms".formatted(within));
        duckDb.append(" AND abs(%s - %s.ts) <= %d".formatted(first("ts"), name, within));
    }

    private void joinAsOf(String name, String key) {
        String side = pick(SIDES);
        String time = pick(streams) + ".ts";
        String comparison = pick(List.of(">=", ">", "<=", "<"));
        String on = "%s AND %s %s %s.ts".formatted(key, time, comparison, name);
        braid.append("\nASOF %s JOIN %s ON %s".formatted(side.replace("INNER", ""), name, on));
        if (random.nextBoolean()) {
            braid.append(" WITHIN 15ms");
            on += " AND abs(%s - %s.ts) <= 15".formatted(time, name);
        }
        joinBest(side, name, on, between(comparison.startsWith(">") ? "R.ts DESC, R.id DESC" : "R.ts, R.id", "", name));
    }

    private void joinNearest(String name, String on) {
        String side = pick(SIDES);
        int within = 5 + random.nextInt(20);
        braid.append("\nNEAREST %s JOIN %s ON %s WITHIN %dms".formatted(side.replace("INNER", ""), name, on, within));
        String gap = "(%s.ts - %s)".formatted(name, first("ts"));
        String rank = "abs(%s), %s, CASE WHEN %s <= 0 THEN -R.id ELSE R.id END".formatted(gap, gap, gap);
        joinBest(side, name, "%s AND abs%s <= %d".formatted(on, gap, within), between(rank, "", name));
    }

    private void joinBest(String side, String name, String on, String rank) {
        duckDb.append("\n%s JOIN LATERAL (SELECT * FROM %s WHERE %s ORDER BY %s LIMIT 1) %s ON true"
                .formatted(side, name, on, rank, name));
    }

    private void joinInWindow(String name, int size, int hop) {
        String on = keyCondition(random, pick(inputs), name);
        if (random.nextInt(5) == 0) {
            joinAlike(pick(SIDES), "t" + name + " " + name, on);
            return;
        }
        if (random.nextInt(4) == 0) {
            on += " AND " + between(pick(BOUNDS), pick(streams), name);
        }
        String type = pick(TYPES);
        braid.append("\n%s JOIN %s ON %s".formatted(type, name, on));
        duckDb.append("\n%s JOIN windows(%s, %d, %d) %s ON %s AND %s.w = %s"
                .formatted(type, name, size, hop, name, on, name, first("w")));
        streams.add(name);
    }

    private String filter() {
        return random.nextInt(3) == 0 ? "\nWHERE " + between(pick(FILTERS), pick(inputs), pick(inputs)) : "";
    }

    private String ids() {
        return inputs.stream().map(name -> name + ".id AS " + name + "_id").collect(joining(", "));
    }

    /** A joined row takes its time, and so its window, from the first of its streams that has a record in it. */
    private String first(String column) {
        return streams.stream().map(name -> name + "." + column).collect(joining(", ", "coalesce(", ")"));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
