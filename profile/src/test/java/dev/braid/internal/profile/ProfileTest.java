package dev.braid.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.Times;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProfileTest {
    @Test
    void aColumnHasTheTypeThatAllItsValuesShare() {
        assertThat(column("v", 1L, null, new BigDecimal("2.5")).type()).isEqualTo(ValueType.NUMBER);
        assertThat(column("v", "2024-01-01", "2024-01-02 10:00").type()).isEqualTo(ValueType.DATETIME);
        assertThat(column("v", "2024-01-01", "soon").type()).isEqualTo(ValueType.TEXT);
        assertThat(column("v", 1L, "a").type()).isEqualTo(ValueType.MIXED);
        assertThat(column("v", null, null).type()).isEqualTo(ValueType.EMPTY);
    }

    @Test
    void valuesAreDistinctAsKeysAre() {
        Column column = column("v", 42L, "42", new BigDecimal("42.0"), "042", null);

        assertThat(column.distinct()).isEqualTo(2);
        assertThat(column.filled()).isEqualTo(4);
    }

    @Test
    void disorderIsMeasuredFromTheGreatestEarlierTime() {
        Timing timing = column("ts", 1_700_000_010L, 1_700_000_003L, 1_700_000_008L, 1_700_000_011L)
                .timing()
                .orElseThrow();

        assertThat(timing.unit()).isEqualTo(EpochUnit.SECONDS);
        assertThat(timing.outOfOrder()).isEqualTo(2);
        assertThat(timing.greatestLagNanos()).isEqualTo(7 * Times.NANOS_PER_SECOND);
    }

    @Test
    void aTenDigitNumberIsATimeOnlyUnderSuchAName() {
        assertThat(column("phone", 1_700_000_010L).timing()).isEmpty();
        assertThat(column("status", 3L).timing()).isEmpty();
        assertThat(column("paidAt", 1_700_000_010L).timing()).isPresent();
        assertThat(column("x", 1_700_000_010_000L).timing()).isPresent();
    }

    @Test
    void twoColumnsAreTheKeyWhereNoOneWillDo() {
        Profile readings = records(
                100, n -> Map.of("device", "d" + n % 10, "ts", 1_700_000_000_000L + n / 10, "v", (long) (n % 3)));

        assertThat(readings.likelyKeys()).containsExactly(new Profile.LikelyKey(List.of("device", "ts"), 0));
    }

    @Test
    void theKeyOutranksSmallNumbersThatAreAlsoIds() {
        Profile orders = records(200, n -> Map.of("buyer", (long) (n % 110), "quantity", (long) (1 + n % 3)));
        Profile customers = records(100, n -> Map.of("id", (long) n, "age", (long) (20 + n % 5)));

        KeyMatch best = KeyMatch.likely(orders, customers).get(0);

        assertThat(best.left().column().name()).isEqualTo("buyer");
        assertThat(best.right().column().name()).isEqualTo("id");
        assertThat(best.left().matched()).isEqualTo(190);
        assertThat(best.right().matched()).isEqualTo(100);
    }

    @Test
    void keysThatDifferOnlyInSpellingAreFound() {
        Profile padded = records(10, n -> Map.of("id", " 00" + n));
        Profile plain = records(20, n -> Map.of("ref", (long) n));

        assertThat(KeyMatch.likely(padded, plain)).singleElement().satisfies(match -> {
            assertThat(match.left().matched()).isZero();
            assertThat(match.left().looselyMatched()).isEqualTo(10);
        });
    }

    private static Column column(String name, Object... values) {
        return records(values.length, n -> Collections.singletonMap(name, values[n]))
                .columns()
                .get(0);
    }

    private static Profile records(int count, IntFunction<Map<String, Object>> record) {
        return Profile.of(
                IntStream.range(0, count).mapToObj(record).map(TreeMap::new).toList());
    }
}
