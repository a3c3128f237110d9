package dev.braid.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a job that does not read {@code rejects()} still shows what it set aside. */
class RejectsTest {
    record Count(int number) {}

    private final StreamsBuilder builder = new StreamsBuilder();
    private final Properties properties = new Properties();

    @TempDir
    Path folder;

    private Path counts;

    @BeforeEach
    void readCounts() throws IOException {
        counts = Files.writeString(folder.resolve("counts.jsonl"), """
                {"number":1}
                {"number":
                {"number":"many"}
                """);
        builder.stream("counts", From.file(counts, Count.class)).to("all", To.collection(new ArrayList<>()));
    }

    @Test
    void onlyTheFirstMalformedRecordIsLogged() {
        List<String> logged = new CopyOnWriteArrayList<>();
        Logger log = Logger.getLogger("dev.braid");
        log.setFilter(entry -> logged.add(entry.getMessage()));
        try {
            new Job(builder.build()).run();
        } finally {
            log.setFilter(null);
        }

        assertThat(logged)
                .filteredOn(message -> message.contains("counts.jsonl"))
                .singleElement()
                .asString()
                .contains("counts.jsonl:2 is malformed");
    }

    @Test
    void theFileOfRejectsHasALineForEach() throws IOException {
        Path rejects = folder.resolve("rejects.txt");
        properties.put("rejects.file", rejects);

        new Job(builder.build(), properties).run();

        assertThat(Files.readAllLines(rejects))
                .satisfiesExactly(
                        line -> assertThat(line)
                                .startsWith("{\"reason\":\"malformed\"")
                                .contains("counts.jsonl:2"),
                        line -> assertThat(line).contains("counts.jsonl:3", "many"));
    }

    @Test
    void theFileOfRejectsMayNotBeAnInput() {
        properties.put("rejects.file", counts);

        assertThatThrownBy(() -> new Job(builder.build(), properties)).hasMessageContaining("is also an input");
        assertThat(counts).content().contains("many");
    }
}
