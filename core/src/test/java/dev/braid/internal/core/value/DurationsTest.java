package dev.braid.internal.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "250ns, 250",
        "5us, 5000",
        "10MS, 10000000",
        "1.5s, 1500000000",
        "1m30s, 90000000000",
        "1 d, 86400000000000",
        "0s, 0"
    })
    void readsADurationAndItsOwnSpellingOfIt(String text, long nanos) {
        assertThat(Durations.parse(text)).hasValue(nanos);
        assertThat(Durations.parse(Durations.format(nanos))).hasValue(nanos);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "s", "-5s", "5 weeks", "0.5ns", "1.2.3s", "999999d"})
    void refusesWhatIsNotOne(String text) {
        assertThat(Durations.parse(text)).isEmpty();
    }
}
