package dev.braid.internal.runtime.model;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.row.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * One source's records in their order, with the late ones marked.
 *
 * @param waitNanos the {@code WATERMARK}, or {@code Times.END} for none
 */
public record Feed(List<Fact> facts, long waitNanos) {
    /** Three spellings of one key, and one that only looks like it. */
    private static final List<Object> KEYS = Arrays.asList(1L, "1", new BigDecimal("1.0"), "01", "é", 2L, null);

    private static final long[] WAITS = {0, 0, 3, 10, Times.END, Times.END};

    /** Ties, stragglers, gaps in time and null keys; in some feeds nearly every row has one key. */
    public static Feed random(String name, int mostRows, Random random) {
        long wait = WAITS[random.nextInt(WAITS.length)];
        boolean hotKey = random.nextInt(3) == 0;
        int disorder = 1 + random.nextInt(15);
        long clock = random.nextInt(20) - 30L;
        List<Fact> facts = new ArrayList<>();
        Feed feed = new Feed(facts, wait);
        for (int count = random.nextInt(12) == 0 ? 0 : random.nextInt(mostRows); count > 0; count--) {
            clock += random.nextInt(30) == 0 ? 25 : random.nextInt(3);
            long time = clock - (random.nextInt(4) == 0 ? random.nextInt(disorder) : 0);
            Object key = hotKey && random.nextInt(10) > 0 ? 1L : KEYS.get(random.nextInt(KEYS.size()));
            Long value = random.nextInt(10) == 0 ? null : Long.valueOf(random.nextInt(4));
            Fact fact = Fact.of(name + facts.size(), time, key, value);
            facts.add(time < feed.watermarkBefore(facts.size()) ? fact.asLate() : fact);
        }
        return feed;
    }

    public Feed asTable() {
        return new Feed(
                facts.stream()
                        .map(fact -> new Fact(Row.NO_TIME, false, fact.cells()))
                        .toList(),
                Times.END);
    }

    /** The time behind which the record at this position is late. */
    public long watermarkBefore(int position) {
        if (waitNanos == Times.END) {
            return Times.START;
        }
        return facts.subList(0, position).stream()
                .mapToLong(fact -> fact.time() - waitNanos)
                .max()
                .orElse(Times.START);
    }

    /** The most that a source can promise before it sends the record at this position. */
    public long promiseBefore(int position) {
        if (waitNanos != Times.END) {
            return watermarkBefore(position);
        }
        return facts.subList(position, facts.size()).stream()
                .mapToLong(Fact::time)
                .min()
                .orElse(Times.END);
    }
}
