package dev.braid.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.formats.testing.MemoryOutput;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class RestTest {
    private final TestJob job = new TestJob();
    private final List<Duration> waits = new ArrayList<>();

    @Test
    void aRowIsSentAgainNoSoonerThanAskedAndBeforeTheNext() throws IOException {
        Answer busy = new Answer(429, "", Map.of("Retry-After", "7"));
        try (ScriptedServer server = new ScriptedServer(new Answer(503, ""), busy, new Answer(500, ""))) {
            send(2, "URL", server.url());

            assertThat(server.requests)
                    .containsExactly(
                            "POST / {\"n\":1}",
                            "POST / {\"n\":1}",
                            "POST / {\"n\":1}",
                            "POST / {\"n\":1}",
                            "POST / {\"n\":2}");
            assertThat(waits).containsExactly(Duration.ofMillis(250), Duration.ofSeconds(7), Duration.ofSeconds(1));
        }
    }

    @Test
    void batchesAreArrays() throws IOException {
        try (ScriptedServer server = new ScriptedServer()) {
            send(3, "URL", server.url(), "METHOD", "put", "BATCHSIZE", "2");

            assertThat(server.requests).containsExactly("PUT / [{\"n\":1},{\"n\":2}]", "PUT / [{\"n\":3}]");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {307, 400, 401})
    void anAnswerThatWillNotChangeRefusesThatRowAlone(int status) throws IOException {
        try (ScriptedServer server = new ScriptedServer(new Answer(status, "", Map.of("Location", "/elsewhere")))) {
            assertThat(send(2, "URL", server.url() + "/s3cret"))
                    .containsExactly("1: a request to " + server.url() + " failed, as it answered " + status);
            assertThat(server.requests).hasSize(2);
        }
    }

    @Test
    void retriesAreBoundedAndShownAsTrouble() throws IOException {
        Answer down = new Answer(503, "");
        try (ScriptedServer server = new ScriptedServer(down, down, down)) {
            assertThat(send(2, "URL", server.url(), "MAXATTEMPTS", "3"))
                    .singleElement()
                    .asString()
                    .startsWith("1: ")
                    .contains("failed 3 times");
            assertThat(waits).hasSize(2);
            assertThat(job.troubles).map(String::isEmpty).containsExactly(false, false, false, true);
        }
    }

    @Test
    void aServerThatIsDownFillsTheSinkUntilItAnswers() throws Exception {
        BlockingQueue<Runnable> retries = new LinkedBlockingQueue<>();
        try (ScriptedServer server = new ScriptedServer(new Answer(503, ""));
                SinkWriter writer = new RestSink(
                                TestJob.endpoint("URL", server.url()), job, (time, task) -> retries.add(task))
                        .start(List.of(new Layout.Document()))) {
            CountDownLatch room = new CountDownLatch(1);
            MemoryOutput.writeDocuments(writer, 0, "{\"x\":\"" + "x".repeat(5 << 20) + "\"}");
            Runnable retry = retries.take();
            assertThat(writer.isFull(room::countDown)).isTrue();

            retry.run();
            room.await();
            assertThat(writer.isFull(() -> {})).isFalse();
        }
    }

    @Test
    void aGetHasNoBodyAndKeepsItsValuesInTheirPlaces() throws IOException {
        try (ScriptedServer server = new ScriptedServer();
                SinkWriter writer = sink(
                                "URL",
                                server.url() + "/d/{{.id}}",
                                "HEADERS",
                                "{\"X-Key\":\"k-{{.k}}\"}",
                                "SENDSINGLE",
                                "true",
                                "METHOD",
                                "get")
                        .start(List.of(new Layout.Results()))) {
            MemoryOutput.writeResult(
                    writer, 1, "{\"id\":\"../a?b\",\"k\":1}", "{\"id\":2,\"k\":\"a\\nb\"}", "{\"id\":3,\"k\":\"€\"}");
            writer.finish();

            assertThat(server.requests).containsExactly("GET /d/..%2Fa%3Fb k-1");
            assertThat(MemoryOutput.failures(writer)).hasSize(2);
        }
    }

    @Test
    void aFormIsMadeOfARowsFields() throws IOException {
        try (ScriptedServer server = new ScriptedServer()) {
            send(1, "URL", server.url(), "BODYTYPE", "form", "FIELDS", "n, a&b");

            assertThat(server.requests).containsExactly("POST / n=1&a%26b=");
        }
    }

    private Sink sink(String... properties) {
        return new RestSink(TestJob.endpoint(properties), job, (time, task) -> {
            waits.add(time);
            task.run();
        });
    }

    /** Returns the rows that failed. */
    private List<String> send(int count, String... properties) {
        RowBuffer rows = new RowBuffer();
        RowBuilder builder = rows.builder();
        for (long number = 1; number <= count; number++) {
            builder.begin(1, Row.NO_TIME, false);
            builder.addValue(number);
            builder.finish();
        }
        try (SinkWriter writer = sink(properties).start(List.of(new Layout.Columns(List.of("n"))))) {
            writer.encode(0, rows).deliver();
            writer.finish();
            return MemoryOutput.failures(writer);
        }
    }
}
