package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs queries on six readings: as {@code timed}, where the third comes first in the file, and as {@code listed}. */
final class Readings {
    private static final String DECLARATIONS = """
            CREATE STREAM timed () WITH (DATASOURCE="r.jsonl", TIMESTAMP="ts");
            CREATE STREAM sized (v BIGINT, ts BIGINT) WITH (DATASOURCE="r.jsonl", TIMESTAMP="ts");
            CREATE STREAM listed () WITH (DATASOURCE="r.jsonl");
            CREATE STREAM iso () WITH (DATASOURCE="iso.jsonl", TIMESTAMP="ts");
            CREATE TABLE rooms () WITH (DATASOURCE="rooms.csv");
            """;

    private Readings() {}

    static Run run(Path folder, String command, String query, String... options) throws IOException {
        Files.writeString(folder.resolve("r.jsonl"), """
                {"id":3,"ts":20,"k":"a"}
                {"id":1,"ts":10,"k":"a","v":1}
                {"id":2,"ts":12,"k":"b","v":5}
                {"id":4,"ts":20,"k":"b","v":5}
                {"id":5,"ts":45,"k":"a","v":2}
                {"id":6,"ts":50,"k":"b","v":9}
                """);
        Files.writeString(folder.resolve("iso.jsonl"), "{\"id\":7,\"ts\":\"1970-01-01T00:00:00.047Z\"}\n");
        Files.writeString(folder.resolve("rooms.csv"), "k,room\na,hall\n");
        return Run.in(
                folder,
                Stream.concat(Stream.of(command, "-e", DECLARATIONS + query), Stream.of(options))
                        .toArray(String[]::new));
    }

    /** The rows with a space between them, each as its values with commas between them and a dash for null. */
    static String rows(Path folder, String query) throws IOException {
        Run run = run(folder, "run", query);
        assertThat(run.status()).as(run.errors()).isZero();
        return run.rows().stream()
                .map(row -> row.replaceAll("\"[^\"]*\":|[{}\"]", "").replace("null", "-"))
                .collect(Collectors.joining(" "));
    }
}
