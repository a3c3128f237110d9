package dev.braid.internal.core.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.function.FunctionLibrary;
import dev.braid.internal.core.value.ValueException;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemberPathTest {
    private static final List<String> NAMES = List.of("a", "b", "\u00e9", "");
    private static final List<String> SPELLINGS =
            List.of("a", "a", "b", "b", "A", " a", "\\u0061", "\u00e9", "", "a\\\"");
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "0",
            "-0",
            "-0.0",
            "7",
            "-12.50",
            "0.0000001",
            "1e3",
            "1E+2",
            "123456789012345678",
            "1234567890123456789012",
            "\"\"",
            "\"x,}\"",
            "\"\\\"]\"",
            "\"\u5317\"",
            "\"\u007F\"",
            "\"\\ud800\"",
            "\"{\\\"a\\\":1}\"");

    private final Random random = new Random(1);

    @Test
    void agreesWithReadingTheWholeValue() {
        int values = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            Expression path = new Expression.Column(0);
            Evaluator plain = Evaluators.compile(path);
            for (int depth = random.nextInt(3); depth >= 0; depth--) {
                Expression name = new Expression.Literal(any(NAMES));
                path = new Expression.Call("->", List.of(path, name));
                plain = FunctionLibrary.scalar("->").orElseThrow().bind(List.of(plain, Evaluators.compile(name)));
            }
            String json = random.nextInt(20) == 0 ? "[" + value(1) + "]" : object(3);
            Evaluator fast = Evaluators.compile(path);

            assertThat(fast).isInstanceOf(MemberPath.class);
            List<Object> expected = outcome(plain, json);
            assertThat(outcome(fast, json)).as("%s of %s", path, json).isEqualTo(expected);
            values += expected.size() > 1 && expected.get(0) != null ? 1 : 0;
        }
        assertThat(values).as("the trials that found a value").isGreaterThan(2000);
    }

    private static List<Object> outcome(Evaluator evaluator, String json) {
        byte[] bytes = json.getBytes(UTF_8);
        RowBuilder in = new RowBuilder();
        in.begin(1, Row.NO_TIME, false);
        in.add(CellType.JSON, bytes, 0, bytes.length);
        Row row = in.finish().copy();
        try {
            RowBuilder out = new RowBuilder();
            out.begin(1, Row.NO_TIME, false);
            evaluator.write(row, out);
            return Arrays.asList(
                    evaluator.evaluate(row), Arrays.toString(out.finish().copy().bytes()));
        } catch (ValueException e) {
            return List.of(e.problem());
        }
    }

    private String value(int depth) {
        int choice = depth == 0 ? 0 : random.nextInt(8);
        return choice < 4 ? any(SCALARS) : choice == 4 ? "[" + value(depth - 1) + "]" : object(depth);
    }

    private String object(int depth) {
        return IntStream.range(0, random.nextInt(5))
                .mapToObj(unused -> '"' + any(SPELLINGS) + "\":" + value(depth - 1))
                .collect(Collectors.joining(",", "{", "}"));
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
