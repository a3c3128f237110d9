package dev.braid.internal.basic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.PolledReader;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.Transcript;
import dev.braid.row.Row;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SimulatorTest {
    private static final Selection FIELD = Transcript.select("n");

    private final TestEnvironment environment = new TestEnvironment();
    private final Transcript transcript = new Transcript(FIELD);

    @AfterEach
    void stopTimer() {
        environment.commons.close();
    }

    @Test
    void withoutALoopItGivesEachRecordAtItsTickAndEnds() {
        try (PolledReader reader = read("DATA", "[{\"n\": 1}, {\"n\": 2}]", "INTERVAL", "5ms", "LOOP", "false")) {
            transcript.read(reader, 1);
            assertThat(reader.isReady()).isFalse();

            environment.advance(Duration.ofMillis(5));
            assertThat(transcript.readAll(reader).rows).map(Row::toString).containsExactly("[1]", "[2]");
        }
    }

    @Test
    void aJobThatIsFarBehindGetsEveryTickAndNoMore() {
        try (PolledReader reader = read("DATA", "[{\"n\":0},{\"n\":1},{\"n\":2}]", "INTERVAL", "1ms")) {
            environment.advance(Duration.ofSeconds(10));

            assertThat(transcript.read(reader, 10_001).rows)
                    .map(row -> row.value(0))
                    .isEqualTo(LongStream.rangeClosed(0, 10_000)
                            .map(tick -> tick % 3)
                            .boxed()
                            .toList());
            assertThat(reader.isReady()).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "[1]", "null", "[{"})
    void dataMustBeRecords(String data) {
        assertThatThrownBy(() -> read("DATA", data)).hasMessageContaining("The DATA of 'in'");
    }

    private PolledReader read(String... properties) {
        return (PolledReader) new SimulatorConnector()
                .open(TestEnvironment.endpoint("in", Path.of(""), properties), environment)
                .read(FIELD);
    }
}
