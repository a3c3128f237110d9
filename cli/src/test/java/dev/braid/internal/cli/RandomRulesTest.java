package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.error.BraidException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules put together at random run to their end with every count balanced, or are refused with a reason. */
class RandomRulesTest {
    private static final List<String> ITEMS = List.of(
            "*",
            "s.*",
            "s.v",
            "s.v / (s.ts - 3)",
            "count(*)",
            "avg(s.v)",
            "collect(*)",
            "row_number()",
            "last_hit_count()",
            "last_hit_time()",
            "last_agg_hit_time()",
            "changed_cols('c', false, s.v)",
            "unnest(s.a)",
            "lag(s.v)",
            "event_time()",
            "window_end()",
            "meta(*)",
            "rand() < 2",
            "* EXCEPT(v)");
    private static final List<String> JOINS = List.of(
            "",
            "",
            "",
            "LEFT JOIN t ON s.k = t.k",
            "FULL JOIN t ON s.k = t.k",
            "INNER JOIN u ON s.k = u.k",
            "RIGHT JOIN u ON s.k = u.k");
    private static final List<String> FILTERS = List.of(
            "",
            "",
            "WHERE s.v > 1",
            "WHERE s.v >= avg(s.v)",
            "WHERE last_hit_count() < 3",
            "WHERE had_changed(true, s.v)");
    private static final List<String> GROUPS = List.of(
            "",
            "",
            "",
            "GROUP BY TumblingWindow(ms, 10)",
            "GROUP BY s.k, HoppingWindow(ms, 20, 10)",
            "GROUP BY SlidingWindow(ms, 5)",
            "GROUP BY CountWindow(2), s.k",
            "GROUP BY SessionWindow(ms, 50, 5)",
            "GROUP BY StateWindow(s.v = 1, s.v = 4)");
    private static final List<String> ENDINGS =
            List.of("", "", "HAVING count(*) > 0", "HAVING last_agg_hit_count() < 2", "ORDER BY s.v DESC", "LIMIT 1");
    private static final int RULES_PER_SEED = 60;

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {1, 2})
    void noCombinationOfClausesBreaksThePlan(int seed, @TempDir Path folder) {
        RuleRun rule = new RuleRun(folder)
                .timed(
                        "s",
                        "{'ts':3,'k':1,'v':1,'a':[1,2]}",
                        "{'ts':1,'k':2,'v':7}",
                        "{'ts':12,'k':1}",
                        "{'ts':34,'k':1,'v':4,'a':[{}]}")
                .timed("u", "{'ts':2,'k':1,'v':5}", "{'ts':13,'k':3}")
                .table("t", "{'k':1,'w':1}", "{'k':1,'w':2}", "{'k':9}");
        Random random = new Random(seed);
        int ran = 0;
        for (int count = 0; count < RULES_PER_SEED; count++) {
            String sql = String.join(
                    " ",
                    "SELECT",
                    pick(ITEMS, random) + ",",
                    pick(ITEMS, random),
                    "FROM s",
                    pick(JOINS, random),
                    pick(FILTERS, random),
                    pick(GROUPS, random),
                    pick(ENDINGS, random));
            rule.options("{'isEventTime': " + random.nextBoolean() + ", 'sendError': " + random.nextBoolean() + "}");
            try {
                rule.run(sql);
                ran++;
            } catch (BraidException e) {
                assertThat(e.place()).as("%s%n%s", sql, e).isNotNull();
            } catch (RuntimeException e) {
                throw new AssertionError(sql, e);
            }
        }
        assertThat(ran).isGreaterThan(RULES_PER_SEED / 2);
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
