package dev.braid.internal.core.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.core.value.ValueException;
import dev.braid.row.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AggregatesTest {
    private static final List<Object> MIXED =
            Arrays.asList(1L, new BigDecimal("1.0"), null, "2.5", 10L, new BigDecimal("10.00"));

    @ParameterizedTest
    @CsvSource({
        "count, false, 5",
        "count, true, 3",
        "sum, false, 24.50",
        "sum, true, 13.5",
        "avg, false, 4.90",
        "min, false, 1",
        "max, false, 10",
        "median, false, 2.5",
        "var, false, 17.64",
        "vars, false, 22.05",
        "stddev, false, 4.2",
        "stddevs, false, 4.695742752749558",
        "var, true, 15.5"
    })
    void theResultDependsNeitherOnOrderNorOnBeingSaved(String name, boolean distinct, String expected) {
        List<Object> values = new ArrayList<>(MIXED);
        for (int seed = 0; seed < 50; seed++) {
            Collections.shuffle(values, new Random(seed));
            assertThat(aggregate(name, distinct, values)).as("seed %d", seed).isEqualTo(expected);
        }
    }

    @Test
    void doublesAreAddedExactly() {
        assertThat(aggregate("sum", false, List.of(1e100, 1.0, -1e100))).isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource({
        "count, 0",
        "sum, null",
        "avg, null",
        "min, null",
        "collect, [null]",
        "median, null",
        "var, null",
        "merge_agg, null"
    })
    void ofOnlyNull(String name, String expected) {
        assertThat(aggregate(name, false, Collections.singletonList(null))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0, 10, 10", "0.25, 17.5, 10", "0.5, 25, 20", "0.51, 25.3, 30", "1, 40, 40"})
    void percentilesInterpolateOrPick(BigDecimal fraction, String continuous, String discrete) {
        List<Object> values = Arrays.asList(40L, 10.0, null, "30", 20L);

        assertThat(aggregate("percentile_cont", false, values, fraction)).isEqualTo(continuous);
        assertThat(aggregate("percentile_disc", false, values, fraction)).isEqualTo(discrete);
    }

    @Test
    void spreadSurvivesALargeMean() {
        assertThat(aggregate("var", false, List.of(1e15 + 1, 1e15 + 3))).isEqualTo("1");
    }

    @Test
    void aSampleOfOneHasNoSpread() {
        assertThat(aggregate("stddevs", false, List.of(5L))).isEqualTo("null");
        assertThat(aggregate("stddev", false, List.of(5L))).isEqualTo("0");
    }

    @Test
    void laterFieldsWinAMergeEvenIfNull() {
        List<Object> values =
                List.of(Map.of("a", 1L), "no object", Map.of("b", 2L), Collections.singletonMap("a", null));

        assertThat(aggregate("merge_agg", false, values)).isEqualTo("{\"a\":null,\"b\":2}");
    }

    @ParameterizedTest
    @CsvSource({"true, 2", "false, null"})
    void theLastValueMayIgnoreNull(boolean ignoreNull, String expected) {
        assertThat(aggregate("last_value", false, Arrays.asList(1L, 2L, null), ignoreNull))
                .isEqualTo(expected);
    }

    @Test
    void deduplicateKeepsTheFirstRecordOfEachKey() {
        List<Object> values = List.of(keyed(7L, 1), keyed(8L, 2), keyed("7", 3));

        assertThat(aggregate("deduplicate", false, values, true)).isEqualTo("[1,2]");
        assertThat(aggregate("deduplicate", false, values, false)).isEqualTo("null");
        assertThat(aggregate("deduplicate", false, values.subList(0, 2), false)).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sum", "avg", "median", "stddev", "vars"})
    void aNumberIsRefusedBeforeItCanMakeATotalTooLong(String name) {
        AggregateFunction function = FunctionLibrary.aggregate(name).orElseThrow();
        assertThatThrownBy(() -> function.prepare(new BigDecimal("9".repeat(1001))))
                .isInstanceOf(ValueException.class);

        BigDecimal largest = new BigDecimal("9".repeat(1000) + "e1000");
        BigDecimal smallest = new BigDecimal("1e-1000");
        assertThat(new BigDecimal(aggregate(name, false, List.of(largest, smallest, largest))))
                .isPositive();
    }

    private static Object keyed(Object key, long record) {
        return Map.of("key", key, "record", record);
    }

    /** Saves the state to a row and restores it after every value. */
    private static String aggregate(String name, boolean distinct, List<?> values, Object... constants) {
        List<Object> parameters = List.of(constants);
        AggregateFunction function = FunctionLibrary.aggregate(name).orElseThrow();
        Accumulator accumulator = function.start(distinct, parameters);
        for (Object value : values) {
            accumulator.add(function.prepare(value));
            List<?> saved = (List<?>) Rows.of(accumulator.save()).value(0);
            accumulator = function.start(distinct, parameters);
            accumulator.restore(saved);
        }
        return JsonWriter.toJson(accumulator.result());
    }
}
