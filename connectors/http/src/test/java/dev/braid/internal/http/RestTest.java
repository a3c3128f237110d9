package dev.braid.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    void anAnswerThatWillNotChangeStopsTheJobAtOnce(int status) throws IOException {
        try (ScriptedServer server = new ScriptedServer(new Answer(status, "", Map.of("Location", "/elsewhere")))) {
            assertThatThrownBy(() -> send(2, "URL", server.url()))
                    .hasMessageContainingAll("OUTPUT_UNWRITABLE", "answered " + status);
            assertThat(server.requests).hasSize(1);
        }
    }

    @Test
    void retriesAreBounded() throws IOException {
        Answer down = new Answer(503, "");
        try (ScriptedServer server = new ScriptedServer(down, down, down)) {
            assertThatThrownBy(() -> send(1, "URL", server.url(), "MAXATTEMPTS", "3"))
                    .hasMessageContainingAll("failed 3 times", "MAXATTEMPTS");
            assertThat(waits).hasSize(2);
        }
    }

    private void send(int count, String... properties) {
        RowBuffer rows = new RowBuffer();
        RowBuilder builder = rows.builder();
        for (long number = 1; number <= count; number++) {
            builder.begin(1, Row.NO_TIME, false);
            builder.addValue(number);
            builder.finish();
        }
        Sink sink = new RestSink(TestJob.endpoint(properties), job, waits::add);
        try (SinkWriter writer = sink.start(List.of(new Layout.Columns(List.of("n"))))) {
            writer.encode(0, rows).deliver();
            writer.finish();
        }
    }
}
