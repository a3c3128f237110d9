package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnnestTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeInput() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), """
                {"id":1,"items":[7,null,{"id":9,"price":2}]}
                {"id":2,"items":[]}
                {"id":3}
                {"id":4,"items":"x"}
                {"id":5,"items":[1,2]}
                """);
    }

    @Test
    void objectsSpreadAndEveryRecordHasAnOutcome() {
        Run run = Run.in(folder, "run", "-e", "SELECT id, unnest(items) FROM 'a.jsonl' WHERE id < 5");

        assertThat(run.output()).isEqualTo("""
                {"id":1,"unnest":7}
                {"id":1,"unnest":null}
                {"id":1,"unnest_id":9,"price":2}
                """);
        assertThat(run.errors()).contains("4 in = 1 passed + 2 filtered + 1 failed", "is not an array");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            SELECT sum(items), sum(price) FROM (SELECT unnest(items) AS items FROM 'a.jsonl') | 10,2
            SELECT unnest(collect(id)) FROM 'a.jsonl' GROUP BY CountWindow(2) | 1 2 3 4
            SELECT id, unnest(items) FROM 'a.jsonl' ORDER BY id DESC LIMIT 3 | 5,1 5,2 1,7
            SELECT id, unnest(items) FROM 'a.jsonl' LIMIT 1 | 1,7
            """)
    void gives(String query, String rows) throws IOException {
        assertThat(Readings.rows(folder, query)).isEqualTo(rows);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            SELECT unnest(items), unnest(items) FROM 'a.jsonl' | only one unnest
            SELECT DISTINCT unnest(items) FROM 'a.jsonl' | DISTINCT cannot be used with unnest
            SELECT unnest(items) AS n FROM 'a.jsonl' WHERE n > 1 | unnest gives several rows
            SELECT unnest() FROM 'a.jsonl' | Write unnest(array)
            """)
    void refuses(String query, String words) {
        Run run = Run.in(folder, "run", "-e", query);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains(words);
    }
}
