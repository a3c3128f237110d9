package dev.braid.internal.core.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.expression.DocumentPart;
import dev.braid.internal.core.expression.Expression;
import dev.braid.row.Row;
import dev.braid.row.Rows;
import dev.braid.row.Rows.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentTest {
    private static final Expression LEFT = new Expression.Column(0);
    private static final Expression RIGHT = new Expression.Column(1);

    /** The parts of {@code SELECT * FROM a FULL JOIN b USING (k)}. */
    private static final Expression JOINED = new Expression.Document(List.of(
            new DocumentPart.Spread(LEFT, "a"),
            new DocumentPart.Spread(RIGHT, "b", List.of(), List.of("k"), new Expression.Call("isnull", LEFT))));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"k":1,"v":1.50}      | {"k":1.0,"v":[{"}":","}],"w":"\\""} | {"k":1,"v":1.50,"b_v":[{"}":","}],"w":"\\""}
            {"v":1,"b_v":2}       | {"v":3}                            | {"v":1,"b_v":2,"b_b_v":3}
            {"v":1}               | {"v":2,"b_v":3}                    | {"v":1,"b_b_v":2,"b_v":3}
            {"k":null}            | {"k":5}                            | {"k":5}
            {"K":1}               | {"k":1}                            | {"K":1}
            {"k":1}               | {"k":1,"K":2}                      | {"k":1,"K":2}
                                  | {"k":5,"v":6}                      | {"k":5,"b_v":6}
            {"\\u0076":1,"x":{}}   | {"v":2}                            | {"v":1,"x":{},"b_v":2}
            {}                    |                                    | {}
            """)
    void noValueIsOverwritten(String left, String right, String expected) {
        Row row = Rows.of(left == null ? null : new Json(left), right == null ? null : new Json(right));

        assertThat(Rows.written(Evaluators.compile(JOINED), row)).isEqualTo(expected);
    }

    @Test
    void aNamedFieldIsWrittenEvenWhenNull() {
        Expression document = new Expression.Document(List.of(
                new DocumentPart.Spread(LEFT, "a", List.of("gone"), List.of(), new Expression.Literal(false)),
                new DocumentPart.Field("v", RIGHT, "b")));

        assertThat(Rows.written(Evaluators.compile(document), Rows.of(new Json("{\"Gone\":0,\"v\":1}"), null)))
                .isEqualTo("{\"v\":1,\"b_v\":null}");
    }
}
