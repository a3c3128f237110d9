package dev.braid.internal.sql;

import static dev.braid.internal.sql.Scripts.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.error.BraidException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What users of other dialects write is refused or warned of, and never quietly means something else. */
class HabitsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT * FROM a NATURAL JOIN b | USING (...)
            SELECT * FROM a NATURAL LEFT JOIN b | USING (...)
            SELECT * FROM a ANTI JOIN b ON a.k = b.k | Write a LEFT JOIN
            SELECT * FROM a JOIN b SEMI JOIN c ON a.k = c.k | Join to DEDUPLICATE
            SELECT * FROM a LFET JOIN b ON a.k = b.k | Did you mean LEFT?
            SELECT * FROM a LEFT ASOF JOIN b ON a.ts >= b.ts | as in ASOF LEFT JOIN
            WITH x AS (SELECT * FROM a) SELECT * FROM x | CREATE VIEW
            CREATE OR REPLACE VIEW x AS SELECT * FROM a | leave out OR REPLACE
            INSERT INTO 'x.csv' SELECT * FROM a | CREATE SINK
            SELECT * FROM orders.csv | Put a path in quotes
            SELECT * FROM 'p.jsonl' p WITH (TIMESTAMP="ts") | straight after the path
            SELECT TOP 1 v FROM a | Write LIMIT
            SELECT v FROM a LIMIT 1 OFFSET 1 | cannot skip rows
            SELECT count(*) OVER (ORDER BY v) FROM a | OVER takes only PARTITION BY and WHEN
            SELECT count(*) FILTER (WHERE v > 1) FROM a | count(CASE WHEN
            SELECT v FROM a EXCEPT SELECT v FROM b | use RECONCILE
            SELECT v FROM a INTERSECT SELECT v FROM b | use RECONCILE
            SELECT v FROM a WHERE v IS NOT TRUE | IS takes only NULL
            SELECT v FROM a WHERE v ILIKE 'x' | lower(text)
            SELECT v::text FROM a | CAST(value AS type)
            SELECT * FROM a JOIN b WITHIN 5 seconds | as one word
            SELECT ts + INTERVAL '5 minutes' FROM a | after the quotes
            SELECT v FROM a ORDER BY v UNION ALL SELECT v FROM b | in parentheses
            SELECT * FROM RECONCILE(a KEY (k)) | two or more inputs
            """)
    void refusalSaysWhatToWrite(String script, String advice) {
        assertThatThrownBy(() -> plan(script))
                .isInstanceOf(BraidException.class)
                .hasMessageContaining(advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT id FROM customers WHERE "Name" = 'Ann' | use backticks: `Name`
            SELECT v FROM a WHERE v = NULL | Write IS NULL
            SELECT * FROM a JOIN b | no ON or USING
            SELECT A.v FROM a | 'A' is not an input here
            """)
    void likelySlipGetsAWarning(String script, String words) {
        assertThat(plan(script).warnings()).singleElement().asString().contains(words);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM customers WHERE Name = 'Name' OR Name = \"Ann\"",
                "SELECT * FROM a CROSS JOIN b",
                "SELECT * FROM a JOIN b WITHIN 1s",
                "SELECT * FROM a light JOIN b USING (k)",
                "SELECT * FROM a AS anti JOIN b USING (k)",
                "select * from a lft join b on lft.k = b.k"
            })
    void whatIsMeantPassesInSilence(String script) {
        assertThat(plan(script).warnings()).isEmpty();
    }
}
