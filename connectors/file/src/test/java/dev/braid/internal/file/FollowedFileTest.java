package dev.braid.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.PolledReader;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class FollowedFileTest {
    @TempDir
    Path folder;

    private TestJob job;
    private Source source;
    private SourceReader reader;

    @BeforeEach
    void createJob() {
        job = new TestJob(folder);
    }

    @AfterEach
    void closeReader() {
        if (reader != null) {
            reader.close();
        }
    }

    @Test
    void aHalfWrittenLineWaitsForItsEnd() throws IOException {
        append("log.csv", "n\n1\n2");
        follow("log.csv");
        assertThat(take(1)).containsExactly("log.csv:2 [1]");

        append("log.csv", "3\n");

        assertThat(take(1)).containsExactly("log.csv:3 [23]");
    }

    @Test
    void aRenamedFileIsFinishedBeforeItsSuccessorWhichHasItsOwnHeader() throws IOException {
        append("log.csv", "n,x\n1,a\n");
        follow("log.csv");
        assertThat(take(1)).containsExactly("log.csv:2 [1]");

        Files.move(folder.resolve("log.csv"), folder.resolve("log.1"));
        append("log.csv", "");
        append("log.1", "2,b\n");
        assertThat(take(1)).containsExactly("log.csv:3 [2]");
        append("log.1", "3,c");
        append("log.csv", "x,n\nd,4\n");

        assertThat(take(2)).containsExactly("log.csv:4 [3]", "log.csv:2 [4]");
    }

    @Test
    void anEmptiedFileIsReadFromItsStart() throws IOException {
        append("log.jsonl", "{\"n\":1}\n{\"n\":2}\n");
        follow("log.jsonl");
        assertThat(take(2)).hasSize(2);

        Files.writeString(folder.resolve("log.jsonl"), "{\"n\":3}\n");

        assertThat(take(1)).containsExactly("log.jsonl:1 [3]");
    }

    @Test
    void aLineLongerThanTheBufferIsOneRecord() throws IOException {
        append("log.jsonl", "{\"x\":\"" + "x".repeat(700_000) + "\",\"n\":1}\n");
        follow("log.jsonl");

        assertThat(take(1)).containsExactly("log.jsonl:1 [1]");
    }

    @Test
    void aDrainEndsAWaitingReaderAndLeavesAHalfWrittenLine() throws Exception {
        append("log.csv", "n\n1\n2");
        follow("log.csv");
        assertThat(take(1)).containsExactly("log.csv:2 [1]");
        PolledReader polled = (PolledReader) reader;
        while (polled.isReady()) {
            job.decode(source, polled.next());
        }
        // A look at the file that finds nothing new gives a chunk with no records.
        CompletableFuture<Void> waiting = CompletableFuture.runAsync(() ->
                Stream.generate(reader::next).takeWhile(Objects::nonNull).forEach(chunk -> job.decode(source, chunk)));
        assertThat(reader.drain()).isTrue();

        waiting.get();
        assertThat(job.records).containsExactly("log.csv:2 [1]");
    }

    @Test
    void aReaderNeverWaitsAndSaysWhenThereIsMore() throws Exception {
        append("log.csv", "n\n");
        follow("log.csv");
        PolledReader polled = (PolledReader) reader;
        Semaphore ready = new Semaphore(0);
        polled.whenReady(ready::release);

        for (String more : List.of("\"a\n", "b\"", "\n")) {
            while (polled.isReady()) {
                job.decode(source, polled.next());
            }
            assertThat(job.records).isEmpty();
            append("log.csv", more);
            ready.acquire();
        }
        assertThat(take(1)).containsExactly("log.csv:2 [\"a\\nb\"]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*.csv", ".", "-"})
    void onlyOneOrdinaryFileCanBeFollowed(String location) throws IOException {
        append("log.csv", "n\n");

        assertThatThrownBy(() -> follow(location)).hasMessageContaining("FOLLOW takes one ordinary file");
    }

    private void follow(String location) {
        source = job.source(location, "FOLLOW", "true");
        reader = source.read(TestJob.FIELD_N);
    }

    private List<String> take(int count) {
        job.records.clear();
        while (job.records.size() < count) {
            job.decode(source, reader.next());
        }
        return job.records;
    }

    private void append(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
