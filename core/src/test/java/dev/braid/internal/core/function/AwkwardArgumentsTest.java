package dev.braid.internal.core.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.value.ValueException;
import dev.braid.row.Rows;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever a record holds, a function gives a value or fails that record, and does so soon. */
class AwkwardArgumentsTest {
    private static final int CALLS_OF_EACH = Boolean.getBoolean("braid.long") ? 3000 : 40;

    private static final List<Object> NUMBERS = List.of(
            0L,
            1L,
            -1L,
            2L,
            999_999_999L,
            (long) Integer.MIN_VALUE,
            Long.MAX_VALUE,
            Long.MIN_VALUE,
            0.5,
            -1e308,
            new BigDecimal("1e999999999"),
            new BigDecimal("1e-999999999"),
            new BigDecimal("9".repeat(999)));
    private static final List<Object> TEXTS = List.of(
            "",
            "a",
            "ab,c",
            "\ud83d",
            "😀",
            "%",
            "\\",
            "(",
            "$9",
            "{",
            "$..*",
            "1e999",
            "yyyy",
            "day",
            "UTC",
            "string",
            "base64",
            "2024-02-29",
            "+999999999-12-31");
    private static final List<Object> OTHERS = Arrays.asList(
            null,
            true,
            new byte[] {-1},
            LocalDate.MAX,
            Instant.MIN,
            Instant.EPOCH,
            Duration.ZERO,
            Duration.ofNanos(Long.MIN_VALUE),
            List.of(),
            Arrays.asList(1L, null, "a"),
            List.of(List.of("a", 1L)),
            Map.of(),
            Map.of("a", List.of()));

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Boolean.getBoolean("braid.long") ? 3 : 1);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void noCallCrashesOrHangs(long seed) {
        Random random = new Random(seed);
        List<String> crashes = new ArrayList<>();
        Stream.concat(
                        FunctionLibrary.names().stream(),
                        OperatorFunctions.ALL.stream().map(ScalarFunction::name))
                .flatMap(name -> FunctionLibrary.scalar(name).stream())
                .forEach(function -> assertTimeoutPreemptively(
                        Duration.ofSeconds(60),
                        () -> firstCrash(function, random).ifPresent(crashes::add),
                        function.name()));

        assertThat(crashes).as("with seed %d", seed).isEmpty();
    }

    private static Optional<String> firstCrash(ScalarFunction function, Random random) {
        int[] counts = IntStream.range(0, 6).filter(function::accepts).toArray();
        for (int call = 0; call < CALLS_OF_EACH; call++) {
            List<Expression> arguments = Stream.<Expression>generate(() -> new Expression.Literal(anyValue(random)))
                    .limit(counts[random.nextInt(counts.length)])
                    .toList();
            try {
                String unused = Rows.written(
                        Evaluators.compile(new Term(new Expression.Call(function.name(), arguments), "call")),
                        Rows.of());
            } catch (ValueException e) {
                assertThat(e.problem()).isNotBlank();
            } catch (RuntimeException | Error e) {
                return Optional.of(e + " from " + function.name() + arguments);
            }
        }
        return Optional.empty();
    }

    private static Object anyValue(Random random) {
        List<Object> kind = List.of(NUMBERS, TEXTS, OTHERS).get(random.nextInt(3));
        return kind.get(random.nextInt(kind.size()));
    }
}
