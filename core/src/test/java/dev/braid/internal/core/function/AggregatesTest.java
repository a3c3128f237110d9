package dev.braid.internal.core.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.value.JsonWriter;
import dev.braid.row.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        "max, false, 10"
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
    @CsvSource({"count, 0", "sum, null", "avg, null", "min, null", "collect, [null]"})
    void ofOnlyNull(String name, String expected) {
        assertThat(aggregate(name, false, Collections.singletonList(null))).isEqualTo(expected);
    }

    /** Saves the state to a row and restores it after every value. */
    private static String aggregate(String name, boolean distinct, List<?> values) {
        AggregateFunction function = FunctionLibrary.aggregate(name).orElseThrow();
        Accumulator accumulator = function.start(distinct);
        for (Object value : values) {
            accumulator.add(function.prepare(value));
            List<?> saved = (List<?>) Rows.of(accumulator.save()).value(0);
            accumulator = function.start(distinct);
            accumulator.restore(saved);
        }
        return JsonWriter.toJson(accumulator.result());
    }
}
