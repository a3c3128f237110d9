package dev.braid.internal.core.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.function.Comparisons;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.row.Row;
import dev.braid.row.Rows;
import dev.braid.row.Rows.Json;
import dev.braid.row.Rows.Spelled;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyTest {
    /** Values in one group are equal keys, and no others are. */
    private static final List<List<Object>> GROUPS = List.of(
            List.of(42L, "42", 42.0, new Spelled("42.00"), new Spelled("4.2e1"), new Json("\"4\\u0032\"")),
            List.of("042"),
            List.of("42.0"),
            List.of(" 42"),
            List.of(0L, new Spelled("-0"), new Spelled("0.0"), -0.0, "0"),
            List.of(-7L, "-7", new Spelled("-7.0")),
            List.of(0.1, "0.1", new Spelled("0.10")),
            List.of(new Spelled("9007199254740993"), 9007199254740993L),
            List.of(9007199254740992L, 9007199254740992.0),
            List.of(new Spelled("1e21"), 1e21, "1000000000000000000000"),
            List.of(new Spelled("1e999999999"), new Spelled("10e999999998")),
            List.of("caf\u00e9", "cafe\u0301"),
            List.of("\uD800"),
            List.of("?"),
            List.of(""),
            List.of(true, "true"),
            List.of(LocalDate.of(2024, 1, 2), "2024-01-02"),
            List.of(List.of(1L, "a"), new Json("[1.0,\"a\"]")),
            List.of(List.of(List.of(1L), "a")),
            List.of(new Json("{\"a\":1,\"b\":2}"), new Json("{\"b\":2,\"a\":1,\"c\":null}")));

    @Test
    void keysAndTheEqualsSignAgreeOnWhatIsEqual() {
        for (List<Object> firstGroup : GROUPS) {
            for (List<Object> secondGroup : GROUPS) {
                for (Object first : firstGroup) {
                    for (Object second : secondGroup) {
                        boolean expected = firstGroup.equals(secondGroup);
                        assertThat(key(false, first).equals(key(false, second)))
                                .as("%s and %s", first, second)
                                .isEqualTo(expected);
                        assertThat(Comparisons.equal(
                                        Rows.of(first).value(0), Rows.of(second).value(0)))
                                .as("%s = %s", first, second)
                                .isEqualTo(expected);
                    }
                }
            }
        }
    }

    @Test
    void partsDoNotRunTogether() {
        assertThat(key(false, "a", "bc")).isNotEqualTo(key(false, "ab", "c"));
        assertThat(key(false, "a", 1L)).isEqualTo(key(false, "a", 1.0)).isEqualTo(Key.of(List.of("a", "1")));
    }

    @Test
    void nullIsAKeyOnlyInAGroup() {
        assertThat(key(false, "a", null)).isNull();
        assertThat(key(true, "a", null)).isEqualTo(key(true, "a", null)).isNotEqualTo(key(true, "a", ""));
    }

    @Test
    void sequentialIdsSpreadOverATable() {
        for (String prefix : List.of("", "TX0000", "a-rather-long-common-prefix-")) {
            Set<Integer> slots = new HashSet<>();
            for (int id = 0; id < 4096; id++) {
                slots.add(key(false, prefix + id).hashCode() & 8191);
            }
            // Chance alone would fill 3,223 of them.
            assertThat(slots).hasSizeGreaterThan(3100);
        }
    }

    private static Key key(boolean nullsMatch, Object... values) {
        List<Evaluator> parts = IntStream.range(0, values.length)
                .mapToObj(slot -> Evaluators.compile(new Expression.Column(slot)))
                .toList();
        return new KeyReader(parts, nullsMatch).read(Rows.of(values));
    }

    @Test
    void aHashDoesNotDependOnWhatSurroundsTheKey() {
        byte[] text = "xabcdefghijklmnopqrstuvwxyz0123456789".getBytes(UTF_8);
        for (int length = 0; length < 26; length++) {
            Key within = new Key(text, 1, 1 + length);

            assertThat(new Key(within.copy().bytes(), 0, length))
                    .isEqualTo(within)
                    .hasSameHashCodeAs(within);
        }
    }

    @Test
    void bytesAreTheKeyThatTheirBase64Is() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            byte[] bytes = new byte[round % 20];
            random.nextBytes(bytes);

            assertThat(key(false, (Object) bytes))
                    .isEqualTo(key(false, Base64.getEncoder().encodeToString(bytes)));
            assertThat(key(false, "before", bytes, "after"))
                    .isEqualTo(key(false, "before", Base64.getEncoder().encodeToString(bytes), "after"))
                    .isEqualTo(Key.of(List.of("before", bytes, "after")));
        }
    }

    @Test
    void aComputedKeyIsTheKeyOfItsValue() {
        Random random = new Random(2);
        List<String> functions = List.of("lower", "upper", "trim");
        for (int round = 0; round < 3000; round++) {
            String alphabet = random.nextInt(4) == 0 ? " aZ\t\u00a0\u00c9\"" : "   @AZ[`az{0~";
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(20), 0, alphabet.length()).forEach(at -> text.append(alphabet.charAt(at)));
            boolean isNested = random.nextBoolean();
            Object cell = isNested ? new Json(JsonWriter.toJson(Map.of("id", text.toString()))) : text.toString();
            Row row = Rows.of("First ", random.nextInt(20) == 0 ? null : cell);
            Expression part = new Expression.Column(1);
            if (isNested) {
                part = new Expression.Call("->", List.of(part, new Expression.Literal("id")));
            }
            for (int depth = random.nextInt(4); depth > 0; depth--) {
                part = new Expression.Call(functions.get(random.nextInt(functions.size())), List.of(part));
            }
            Evaluator computed = Evaluators.compile(part);

            assertThat(new KeyReader(List.of(Evaluators.compile(new Expression.Column(0)), computed), true).read(row))
                    .as("%s of %s", part, row)
                    .isEqualTo(Key.of(Arrays.asList("First ", computed.evaluate(row))));
        }
    }
}
