package dev.braid.internal.core.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.value.ValueException;
import dev.braid.row.Rows;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FunctionsTest {
    private static final Instant NOON = Instant.parse("2024-01-02T12:00:00Z");

    static Stream<Arguments> results() {
        return Stream.of(
                gives("0.3", "+", decimal("0.1"), decimal("0.2")),
                gives("9223372036854775808", "+", Long.MAX_VALUE, 1L),
                gives("8", "+", "007", 1L),
                gives("null", "+", null, 1L),
                gives("0.30000000000000004", "+", 0.1, 0.2),
                gives("3.00", "*", decimal("1.50"), 2L),
                gives("4.5", "/", 9L, 2L),
                gives("4503599627370496.5", "/", 9007199254740993L, 2L),
                gives("0.3333333333333333", "/", 1L, 3L),
                gives("-4", "div", -9L, 2L),
                gives("-1", "%", -9L, 2L),
                gives("\"2024-01-02T11:59:55Z\"", "-", NOON, Duration.ofSeconds(5)),
                gives("\"12h\"", "-", NOON, LocalDate.of(2024, 1, 2)),
                gives("\"5s\"", "abs", Duration.ofSeconds(-5)),
                gives("true", "<", "9", "10"),
                gives("true", "<", "apple", "pear"),
                gives("true", "<", NOON, "2024-01-03"),
                gives("false", "=", 7L, "seven"),
                gives("true", "or", null, true),
                gives("null", "or", null, false),
                gives("false", "and", "no truth", false),
                gives("null", "in", 1L, 2L, null),
                gives("true", "in", 1L, List.of(2L, "1")),
                gives("\"b\"", "case", null, "a", true, "b", "c"),
                gives("2", "coalesce", null, 2L, 3L),
                gives("null", "nullif", "", ""),
                gives("true", "like", "a.c\nd", "a_c%"),
                gives("false", "like", "abc", "a.c"),
                gives("true", "like", "100%", "%0\\%"),
                gives("false", "like", "a".repeat(200), "%a".repeat(50) + "b"),
                gives("1", "->", Map.of("Total ", 1L), "total"),
                gives("3", "[]", List.of(1L, 2L, 3L), -1L),
                gives("[2,3]", "[:]", List.of(1L, 2L, 3L), 1L, null),
                gives("\"a b\"", "trim", "\u00a0 a b\t"),
                gives("\"70\"", "ltrim", "0070", "0"),
                gives("\"\uD83D\uDE00b\"", "substring", "a\uD83D\uDE00bc", 1L, 3L),
                gives("0", "length", (Object) null),
                gives("\"a1\"", "concat", "a", null, 1L),
                gives("null", "||", "a", null),
                gives("\"c\"", "split_value", "a.b.c", ".", -1L),
                gives("\"strasse 7\"", "loose_key", "\u00a0Straße \t 7 "),
                gives("\"70\"", "loose_key", " 0070"),
                gives("\"0\"", "loose_key", "000"),
                gives("\"7a\"", "loose_key", "007A"),
                gives("\"0.5\"", "loose_key", "00.5"),
                gives("\"42\"", "loose_key", new BigDecimal("42.0")),
                gives("null", "loose_key", " "),
                gives("\"7 A\"", "loose_key", " 007 A", "spaces, zeros"),
                gives("[\"INV-1\",\"INV-22\"]", "regexp_extract_all", "INV-1 and INV-22", "INV-\\d+"),
                gives("\"2-1\"", "regexp_replace", "1-2", "(\\d)-(\\d)", "$2-$1"),
                gives("-3", "round", decimal("-2.5")),
                gives("1200", "round", 1249L, -2L),
                gives("1.01", "round", 1.005, 2L),
                gives("-3", "floor", decimal("-2.1")),
                gives("1234.50", "to_decimal", "$1,234.50"),
                gives("-1234.50", "to_decimal", "(1.234,50 €)", ","),
                gives("-7", "to_decimal", "7-"),
                gives("-5", "to_decimal", "-£5"),
                gives("1234567", "to_decimal", "INR 12,34,567"),
                gives("\"2024-12-31\"", "to_date", "31/12/2024", "dd/MM/yyyy"),
                gives("\"2024-01\"", "format_time", NOON, "yyyy-MM"));
    }

    static Stream<Arguments> failures() {
        return Stream.of(
                gives("division by zero", "/", 1L, decimal("0.0")),
                gives("division by zero", "%", 1L, 0L),
                gives("\"x\" is not a number", "+", "x", 1L),
                gives("too large or small", "+", decimal("1e999999999"), 1L),
                gives("not a finite number", "*", 1e300, 1e300),
                gives("cannot be compared", "<", 1L, "x"),
                gives("is not true or false", "and", "no truth", true),
                gives("outside an array of 1", "[]", List.of(1L), 1L),
                gives("is not an amount", "to_decimal", "12,50"),
                gives("is not an amount", "to_decimal", "1.234,50"),
                gives("is not an amount", "to_decimal", "5 or so"),
                gives("is not a date", "to_date", "31/02/2024", "dd/MM/yyyy"),
                gives("not a regular expression", "regexp_matches", "a", "("),
                gives("replacement", "regexp_replace", "a", "a", "$3"));
    }

    @ParameterizedTest
    @MethodSource("results")
    void gives(String json, Term call) {
        assertThat(Rows.written(Evaluators.compile(call), Rows.of())).isEqualTo(json);
    }

    @ParameterizedTest
    @MethodSource("failures")
    void failsNamingTheExpression(String problem, Term call) {
        assertThatThrownBy(() -> Evaluators.compile(call).evaluate(Rows.of()))
                .isInstanceOf(ValueException.class)
                .hasMessageStartingWith(call.text() + ": ")
                .hasMessageContaining(problem);
    }

    @Test
    void aChosenValueKeepsItsSpelling() {
        Expression coalesce = new Expression.Call("coalesce", new Expression.Column(0), new Expression.Column(1));

        assertThat(Rows.written(Evaluators.compile(coalesce), Rows.of(null, new Rows.Spelled("-1.0E+2"))))
                .isEqualTo("-1.0E+2");
    }

    @ParameterizedTest
    @CsvSource({
        "substring, 1, false",
        "substring, 2, true",
        "substring, 3, true",
        "substring, 4, false",
        "concat, 0, false",
        "concat, 1, true",
        "concat, 9, true"
    })
    void theSignatureSaysHowManyArguments(String name, int count, boolean accepted) {
        assertThat(FunctionLibrary.scalar(name).orElseThrow().accepts(count)).isEqualTo(accepted);
    }

    @Test
    void theIndexNamesExactlyWhatEachFamilyDeclares() {
        for (Family family : Family.values()) {
            List<String> declared = new ArrayList<>();
            family.scalars().forEach(function -> declared.add(function.name()));
            family.aggregates().forEach(function -> declared.add(function.name()));

            assertThat(family.names()).containsExactlyInAnyOrderElementsOf(declared);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "tstamp, , 1704196800012",
        "now, , 2024-01-02 12:00:00",
        "now, 3, 2024-01-02 12:00:00.012",
        "current_timestamp, 6, 2024-01-02 12:00:00.012345"
    })
    void theClockIsRead(String name, @Nullable Long digits, String expected) {
        Clock clock = Clock.fixed(NOON.plusNanos(12_345_678), ZoneOffset.ofHours(9));
        ScalarFunction function = VaryingFunctions.reading(clock).stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow();
        List<Evaluator> arguments = digits == null ? List.of() : List.of(row -> digits);

        assertThat(function.bind(arguments).evaluate(Rows.of())).hasToString(expected);
    }

    @Test
    void theReferenceListsEveryFunction() throws IOException {
        String reference = Files.readString(Path.of("../docs/functions.md"));

        for (String name : FunctionLibrary.names()) {
            assertThat(reference)
                    .contains("`"
                            + FunctionLibrary.scalar(name)
                                    .map(ScalarFunction::signature)
                                    .orElse(name + "("));
        }
    }

    private static Arguments gives(String expected, String function, Object... values) {
        List<Expression> literals =
                Arrays.stream(values).<Expression>map(Expression.Literal::new).toList();
        return arguments(
                expected, new Term(new Expression.Call(function, literals), function + Arrays.toString(values)));
    }

    private static BigDecimal decimal(String text) {
        return new BigDecimal(text);
    }
}
