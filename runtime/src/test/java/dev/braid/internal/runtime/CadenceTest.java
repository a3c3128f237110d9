package dev.braid.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.runtime.job.HandClock;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CadenceTest {
    @ParameterizedTest
    @CsvSource({"1, true, 1000", "1, false, 1000", "200, true, 2000", "40, false, 20000"})
    void aLongPauseSpacesCheckpointsOut(long pauseMillis, boolean replays, long gapMillis) {
        HandClock clock = new HandClock(0);
        Cadence cadence = new Cadence(Duration.ofSeconds(1), clock);

        cadence.begin();
        clock.set(Duration.ofMillis(pauseMillis).toNanos());
        cadence.end(replays);

        assertThat(Duration.ofNanos(cadence.nanosUntilDue())).isEqualTo(Duration.ofMillis(gapMillis - pauseMillis));
        cadence.request();
        assertThat(cadence.nanosUntilDue()).isZero();
    }
}
