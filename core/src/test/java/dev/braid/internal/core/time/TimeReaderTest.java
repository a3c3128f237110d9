package dev.braid.internal.core.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.internal.core.value.ValueException;
import dev.braid.row.Rows;
import dev.braid.row.Rows.Spelled;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeReaderTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @CsvSource({
        "2023-11-14T22:13:20Z, 2023-11-14T22:13:20Z",
        "2023-11-14 23:13:20, 2023-11-14T22:13:20Z",
        "2023-07-14T23:13, 2023-07-14T21:13:00Z",
        "2023-11-14, 2023-11-13T23:00:00Z",
        "2023-11-14T22:13:20.123456789+05:30, 2023-11-14T16:43:20.123456789Z",
        "2023-11-14T22:13:20+0530, 2023-11-14T16:43:20Z",
        "2023-11-14 22:13:20 -03, 2023-11-15T01:13:20Z",
        "1700000000000, 2023-11-14T22:13:20Z",
        "1678-01-01T00:00:00Z, 1678-01-01T00:00:00Z",
        "2261-12-31T23:59:59.999999999Z, 2261-12-31T23:59:59.999999999Z"
    })
    void readsText(String text, Instant expected) {
        assertThat(read(new TimeFormat(EpochUnit.MILLISECONDS, null, BERLIN), text))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "SECONDS, 1700000010.5, 2023-11-14T22:13:30.5Z",
        "SECONDS, -1, 1969-12-31T23:59:59Z",
        "MILLISECONDS, 1.7e12, 2023-11-14T22:13:20Z",
        "MICROSECONDS, 1700000000000001, 2023-11-14T22:13:20.000001Z",
        "NANOSECONDS, 1700000000000000001, 2023-11-14T22:13:20.000000001Z"
    })
    void readsEpochNumbers(EpochUnit unit, String number, Instant expected) {
        assertThat(read(new TimeFormat(unit, null, BERLIN), new Spelled(number)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "soon",
                "2023-02-30",
                "2023-11-14T25:00",
                "1677-12-31T23:59:59Z",
                "2262-01-01",
                "1700000000000000",
                "1e999"
            })
    void refusesWhatIsNoTimeInRange(String text) {
        assertThatThrownBy(() -> read(TimeFormat.STANDARD, text)).isInstanceOf(ValueException.class);
    }

    @Test
    void readsAPattern() {
        assertThat(read(new TimeFormat(EpochUnit.SECONDS, "dd MMM yyyy h:mm a", BERLIN), "31 DEC 2024 3:04 pm"))
                .isEqualTo("2024-12-31T14:04:00Z");
        assertThat(read(new TimeFormat(EpochUnit.SECONDS, "yyyyMMdd", ZoneOffset.UTC), 20241231L))
                .isEqualTo("2024-12-31T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "yyyy-mm-dd, write MM",
        "dd/mm/yyyy HH:mm, write MM",
        "yyyy-mm-dd HH:MM:SS, write MM",
        "yyyy-MM-dd HH:MM, write mm",
        "YYYY-MM-dd, write yyyy",
        "yyyy-MM-DD, write dd",
        "yyyy-MM-dd hh:mm, write HH",
        "yyyy-MM-dd HH:mm:SS, write ss",
        "yyyy-MM-ddTHH, not a date pattern"
    })
    void refusesAPatternThatWouldGiveWrongDates(String pattern, String advice) {
        assertThatThrownBy(() -> DatePattern.compile(pattern)).hasMessageContaining(advice);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HH:mm dd/MM/yyyy", "yyyyMMddHHmmss", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "HH:mm"})
    void writesWithAPatternThatIsRight(String pattern) {
        assertThat(DatePattern.compile(pattern).format(Instant.parse("2024-12-31T15:47:00Z"), ZoneOffset.UTC))
                .contains("15", "47");
    }

    private static Instant read(TimeFormat format, Object value) {
        return Times.instant(new TimeReader(format).nanos(Rows.of(value), 0));
    }
}
