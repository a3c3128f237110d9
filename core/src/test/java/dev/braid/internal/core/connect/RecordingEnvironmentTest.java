package dev.braid.internal.core.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Environment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordingEnvironmentTest {
    private final List<String> told = new ArrayList<>();
    private final RecordingEnvironment recording = new RecordingEnvironment(new Listening());

    @Test
    void eachOutageIsToldOnceAndKeptOnce() {
        for (int outage = 0; outage < 2; outage++) {
            for (int attempt = 0; attempt < 3; attempt++) {
                recording.warn("down");
                recording.reportTrouble("out", "down");
            }
            recording.reportTrouble("out", null);
        }

        assertThat(told).containsExactly("down", "down");
        assertThat(recording.warnings()).containsExactly("down");
    }

    @Test
    void onlyTheLatestWarningsAreKept() {
        IntStream.rangeClosed(1, 1000).forEach(count -> recording.warn(count + " late"));

        assertThat(told).hasSize(1000);
        assertThat(recording.warnings()).hasSize(200).endsWith("1000 late");
    }

    private final class Listening implements Environment {
        @Override
        public void warn(String warning) {
            told.add(warning);
        }
    }
}
