package dev.braid.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.plan.Step;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
    private static final int FAR_TOO_DEEP = 20_000;

    @ParameterizedTest
    @CsvSource(delimiterString = "|", ignoreLeadingAndTrailingWhitespace = false, textBlock = """
            (|)
            abs(|)
            - |''
            NOT |''
            ''| + 1
            ''|->y
            ''| IS NULL
            x[|]
            CASE WHEN x THEN | END
            """)
    void deepExpressionIsRefusedBeforeTheStackOverflows(String before, String after) {
        assertExceeds(
                "SELECT " + before.repeat(FAR_TOO_DEEP) + "x" + after.repeat(FAR_TOO_DEEP) + " FROM a",
                "expression-depth limit of 256");
    }

    @Test
    void deepQueriesAreRefusedHoweverTheyNest() {
        assertExceeds(
                "SELECT * FROM (".repeat(FAR_TOO_DEEP) + "SELECT * FROM a" + ")".repeat(FAR_TOO_DEEP),
                "expression-depth");
        assertExceeds(
                lines(5_000, n -> "CREATE VIEW v" + n + " AS SELECT * FROM v" + (n + 1) + ";") + "SELECT * FROM v0",
                "expression-depth");
        assertExceeds("SELECT 1 FROM a " + lines(300, n -> "JOIN a x" + n), "expression-depth");
        assertExceeds(
                "SELECT " + lines(5_000, n -> "x" + (n + 1) + " + 1 AS x" + n + ",") + " y FROM a", "expression-depth");
    }

    @Test
    void shortScriptThatStandsForAHugeOneIsRefused() {
        Limits small = Limits.STANDARD.with(Limit.SCRIPT_SIZE, 10_000).with(Limit.COLUMNS, 100);
        String aliases = "SELECT " + lines(60, n -> "x" + (n + 1) + " + x" + (n + 1) + " AS x" + n + ",") + " y FROM a";
        assertExceeds(aliases, small, "script-size");
        String views = lines(60, n -> "CREATE VIEW v" + (n + 1) + " AS SELECT * FROM v" + n + " x JOIN v" + n + " y;");
        assertExceeds(views + "CREATE VIEW v0 AS SELECT * FROM a; SELECT k FROM v60", small, "columns");
    }

    @Test
    void limitsAreExactAndCanBeRaised() {
        assertThat(Scripts.plan(nested(256)).steps()).hasSize(3);
        assertExceeds(nested(257), "Raise it with --limit expression-depth=N.");
        Limits raised = Limits.STANDARD.with(Limit.EXPRESSION_DEPTH, Limit.EXPRESSION_DEPTH.highest());
        assertThat(Scripts.plan(nested(raised.get(Limit.EXPRESSION_DEPTH)), new FakeConnectors(raised), false)
                        .steps())
                .hasSize(3);
    }

    @Test
    void longChainsAreFlat() {
        assertThat(Scripts.plan("SELECT ts FROM a WHERE " + "x = 1 AND x = 2 OR ".repeat(2_000) + "x = 3")
                        .steps())
                .hasSize(4);
        List<Step> steps = Scripts.plan("SELECT ts FROM a UNION ALL ".repeat(2_000) + "SELECT ts FROM a")
                .steps();
        assertThat(steps.get(1).inputs()).hasSize(2_001);
    }

    @Test
    void scriptSizeCountsBytes() {
        assertExceeds("SELECT '" + "é".repeat(600_000) + "' FROM a", "the script-size limit of 1 MiB");
    }

    @Test
    void columnsAreLimitedInInputsAndResults() {
        Limits two = Limits.STANDARD.with(Limit.COLUMNS, 2);
        assertExceeds("SELECT id FROM customers", two, "'customers' has more columns than the columns limit of 2");
        assertExceeds("SELECT x, y, z FROM a", two, "the columns limit of 2");
    }

    private static String nested(int depth) {
        return "SELECT " + "abs(".repeat(depth) + "x" + ")".repeat(depth) + " FROM a";
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
    }

    private static void assertExceeds(String script, String words) {
        assertExceeds(script, Limits.STANDARD, words);
    }

    private static void assertExceeds(String script, Limits limits, String words) {
        assertThatThrownBy(() -> Scripts.plan(script, new FakeConnectors(limits), false))
                .isInstanceOfSatisfying(
                        BraidException.class, error -> assertThat(error.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED))
                .hasMessageContaining(words);
    }
}
