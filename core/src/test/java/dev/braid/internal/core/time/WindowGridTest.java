package dev.braid.internal.core.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowGridTest {
    private static final long HOUR = Duration.ofHours(1).toNanos();

    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin, 2024-03-31T12:00:00Z, 2024-03-30T23:00:00Z, 2024-03-31T22:00:00Z",
        "Europe/Berlin, 2024-10-27T00:30:00Z, 2024-10-26T22:00:00Z, 2024-10-27T23:00:00Z",
        "Asia/Kolkata, 1969-12-31T12:00:00Z, 1969-12-30T18:30:00Z, 1969-12-31T18:30:00Z",
        // That day had no midnight, and began at one o'clock.
        "America/Sao_Paulo, 2018-11-04T12:00:00Z, 2018-11-04T03:00:00Z, 2018-11-05T02:00:00Z"
    })
    void aDayRunsFromLocalMidnightToLocalMidnight(ZoneId zone, Instant time, Instant start, Instant end) {
        WindowGrid grid = new WindowGrid(new Window(24 * HOUR, 24 * HOUR, zone));

        assertThat(Times.instant(grid.endAfter(Times.of(time)))).isEqualTo(end);
        assertThat(Times.instant(grid.start(Times.of(end)))).isEqualTo(start);
    }

    @ParameterizedTest
    @CsvSource({"Europe/Berlin, 60", "Europe/Berlin, 120", "America/Havana, 1440", "Australia/Lord_Howe, 45", "UTC, 7"})
    void tumblingWindowsCoverAYearWithNoGapOrOverlap(ZoneId zone, long minutes) {
        long size = Duration.ofMinutes(minutes).toNanos();
        WindowGrid grid = new WindowGrid(new Window(size, size, zone));
        long yearEnd = Times.of(Instant.parse("2025-01-01T00:00:00Z"));

        for (long start = grid.endAfter(yearEnd - 366 * 24 * HOUR); start < yearEnd; start = grid.endAfter(start)) {
            long end = grid.endAfter(start);
            assertThat(grid.start(end)).isEqualTo(start);
            assertThat(new WindowGrid(new Window(size, size, zone)).endAfter(end - 1))
                    .isEqualTo(end);
        }
    }

    @Test
    void aHopLongerThanTheSizeLeavesTimesInNoWindow() {
        WindowGrid grid = new WindowGrid(new Window(10, 100, ZoneOffset.UTC));

        assertThat(grid.endAfter(-150)).isEqualTo(-100);
        assertThat(grid.holds(100, 89)).isFalse();
        assertThat(grid.holds(100, 90)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Europe/Berlin"})
    void findsTheLastWindowThatStartsBeforeATime(String zone) {
        long hour = 3600 * Times.NANOS_PER_SECOND;
        WindowGrid grid = new WindowGrid(new Window(7 * hour, 2 * hour, ZoneId.of(zone)));
        for (String day : List.of("2024-03-30T00:00:00Z", "2024-10-26T00:00:00Z")) {
            long from = Times.of(Instant.parse(day));
            for (long time = from; time < from + 48 * hour; time += hour / 2) {
                long end = grid.lastEndStartingBefore(time);
                assertThat(grid.start(end)).isLessThan(time);
                assertThat(grid.start(grid.endAfter(end))).isGreaterThanOrEqualTo(time);
            }
        }
    }
}
