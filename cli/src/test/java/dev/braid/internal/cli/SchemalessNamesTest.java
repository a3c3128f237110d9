package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.value.JsonText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a name means, and when it is doubted, where each record has its own fields. */
class SchemalessNamesTest {
    private static final String DECLARATIONS = """
            CREATE STREAM a () WITH (DATASOURCE="a.jsonl");
            CREATE STREAM b () WITH (DATASOURCE="b.jsonl");
            CREATE STREAM c () WITH (DATASOURCE="c.csv");
            CREATE STREAM none () WITH (DATASOURCE="none.jsonl");
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), """
                {"k":1,"v":null,"temp":20}
                {"k":2,"v":"a2"}
                {"k":3}
                {"k":4,"v":"a4","b_v":"a's own"}
                {"k":5,"v":"a5"}
                {"k":6,"v":"a6"}
                """);
        Files.writeString(folder.resolve("b.jsonl"), """
                {"k":1,"v":"b1","humidity":50}
                {"k":2,"v":null}
                {"k":3,"v":"b3"}
                {"k":4,"v":"b4"}
                {"k":5,"v":"b5","b_v":"b's own"}
                {"k":7,"v":"b7"}
                """);
        Files.writeString(folder.resolve("c.csv"), "k,v\n1,c1\n3,c3\n8,c8\n");
        Files.writeString(folder.resolve("none.jsonl"), "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT tmep FROM a JOIN b USING (k) | a or b has the field 'tmep'. Did you mean 'temp'?
            SELECT humdity FROM (SELECT * FROM a UNION ALL SELECT * FROM b) | a or b has the field 'humdity'. Did you mean 'humidity'?
            SELECT x.tmep FROM (SELECT * FROM a JOIN b USING (k)) x | a or b has the field 'tmep'. Did you mean 'temp'?
            SELECT tmep FROM (SELECT * FROM a UNION ALL SELECT * FROM c) | a has the field 'tmep'. Did you mean 'temp'?
            SELECT tmep FROM a LEFT JOIN none USING (k) | a has the field 'tmep'. Did you mean 'temp'?
            SELECT tmep, a.tmep FROM a JOIN b USING (k) | a has the field 'tmep'. Did you mean 'temp'?
            SELECT temp, b.temp FROM a JOIN b USING (k) | b has the field 'temp'. Use one of: k, v, humidity, b_v.
            """)
    void nameThatNoInputHadIsWarnedOfOnce(String query, String warning) {
        assertThat(warnings(query)).containsExactly("warning: No record of " + warning);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT temp, humidity FROM a JOIN b USING (k)",
                "SELECT temp, humidity FROM (SELECT * FROM a UNION ALL SELECT * FROM b)",
                "SELECT x.c_v FROM (SELECT * FROM a JOIN c USING (k)) x",
                "SELECT w FROM (SELECT * FROM a UNION ALL SELECT 1 AS w FROM b)",
                "SELECT tmep FROM none"
            })
    void nameThatSomeInputHadOrNoneCouldIsNotDoubted(String query) {
        assertThat(warnings(query)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "(SELECT * FROM a UNION ALL SELECT * FROM none)"})
    void nullOnTheLeftIsStillTheLeftsField(String left) {
        assertThat(column("SELECT v FROM " + left + " x JOIN b USING (k) WHERE k <= 3 ORDER BY k", "v"))
                .containsExactly(null, "a2", "b3");
    }

    @Test
    void branchWithoutTheColumnLeavesTheNameToTheRight() {
        String left = "(SELECT * FROM none UNION ALL SELECT k FROM c)";

        assertThat(column("SELECT v FROM " + left + " x JOIN b USING (k) ORDER BY k", "v"))
                .containsExactly("b1", "b3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a JOIN b USING (k)",
                "a FULL JOIN b USING (k)",
                "a FULL JOIN b ON a.k + 0 = b.k",
                "a FULL JOIN c USING (k)",
                "c FULL JOIN b USING (k)",
                "a FULL JOIN b USING (k) FULL JOIN c USING (k)"
            })
    void fieldOfAJoinedStarIsWhatTheStarPrints(String inputs) {
        assertFieldsAgreeWithStar(inputs, "k", "b_k", "v", "a_v", "b_v", "b_b_v", "c_v");
    }

    @Test
    void fieldOfAReconciledStarIsWhatTheStarPrints() {
        assertFieldsAgreeWithStar("RECONCILE(a KEY (k), b KEY (k))", "a_v", "b_v", "a_b_v", "b_b_v");
    }

    private void assertFieldsAgreeWithStar(String inputs, String... names) {
        String star = "SELECT * FROM " + inputs;
        for (String name : names) {
            assertThat(column("SELECT x." + name + " FROM (" + star + ") x", name))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(column(star, name));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            t.jsonl | {"id":1,"ts":9,"note":"x"}\\n{"id":2,"ts":1,"note":"y"}
            t.csv | id,ts,note\\n1,9,x\\n2,1,y
            """)
    void recordRejectedAsLateIsShownWhole(String file, String content) throws IOException {
        Files.writeString(folder.resolve(file), content.replace("\\n", "\n"));
        String script = "CREATE STREAM t WITH (DATASOURCE='" + file
                + "', TIMESTAMP='ts', WATERMARK='1ms', LATE='reject'); SELECT id FROM t;";
        String whole = "\"record\":{\"id\":2,\"ts\":1,\"note\":\"y\"}";

        Run logged = Run.in(folder, "run", "-e", script, "--rejects", "rejects.jsonl");

        assertThat(logged.rows()).containsExactly("{\"id\":1}");
        assertThat(folder.resolve("rejects.jsonl")).content().contains(whole);
        assertThat(run(script + "SELECT record FROM REJECTS(t)").output()).contains(whole);
    }

    private Run run(String query) {
        Run run = Run.in(folder, "run", "-e", DECLARATIONS + query);
        assertThat(run.status()).as(run.errors()).isZero();
        return run;
    }

    private List<String> warnings(String query) {
        return run(query)
                .errors()
                .lines()
                .filter(line -> line.startsWith("warning"))
                .toList();
    }

    private List<Object> column(String query, String name) {
        List<Object> values = new ArrayList<>();
        for (String row : run(query).rows()) {
            byte[] bytes = row.getBytes(StandardCharsets.UTF_8);
            values.add(((Map<?, ?>) Objects.requireNonNull(JsonText.read(bytes, 0, bytes.length))).get(name));
        }
        return values;
    }
}
