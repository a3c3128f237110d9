package dev.braid.internal.bench.data;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Devices that each take one reading of every sensor in a period. Its other readings are skewed from a device's
 * temperature: by up to 12 ms either way, 4 in 25 are further apart than the interval join's 10 ms.
 */
enum Fleet {
    STEADY(10_000, 1000, 12),
    /**
     * One device takes every other reading. At the steady rate each of those would have a hundred partners within 10
     * ms, so the whole fleet is slower.
     */
    LOPSIDED(10_000, 100_000, 12),
    /** As many readings a second as the steady fleet. */
    MILLION(1_000_000, 100_000, 12),
    /** One reading in 20 ms, so that a join by time alone gives a row few partners. */
    SPARSE(10_000, 200_000, 12),
    /** A quarter of a million readings an hour, and a device has one in two hours. */
    SLOW(500_000, 7_200_000, 4_320_000);

    static final long START_MILLIS = 1_681_786_070_000L;

    private static final int JITTER_MILLIS = 5;
    private static final long CLOCK_SEED = 1;

    private final int devices;
    private final int periodMillis;
    private final int skewMillis;

    Fleet(int devices, int periodMillis, int skewMillis) {
        this.devices = devices;
        this.periodMillis = periodMillis;
        this.skewMillis = skewMillis;
    }

    /** Gives the readings in time order. */
    void measure(Sensor sensor, int records, Reading.Receiver out) throws IOException {
        // All sensors replay the same clock, which is what makes their readings pair up.
        Random clock = new Random(CLOCK_SEED);
        Random own = new Random(sensor.field().hashCode());
        int skew = sensor == Sensor.TEMPERATURE ? 0 : skewMillis;
        int[] phaseMillis = IntStream.generate(() -> clock.nextInt(periodMillis))
                .limit(devices)
                .toArray();

        // A reading is time * devices + device, which sorts by time. Neighbouring periods overlap,
        // so the end of each waits here to be sorted with those that follow.
        long[] waiting = new long[3 * devices];
        int count = 0;
        int remaining = records;
        for (long start = START_MILLIS; remaining > 0; start += periodMillis) {
            for (int device = 0; device < devices && remaining > 0; device++, remaining--) {
                long millis = start + phaseMillis[device] + around(clock, JITTER_MILLIS) + around(own, skew);
                waiting[count++] = millis * devices + (this == LOPSIDED && device % 2 == 0 ? 0 : device);
            }
            Arrays.sort(waiting, 0, count);
            long earliestToCome = remaining == 0 ? Long.MAX_VALUE : start + periodMillis - JITTER_MILLIS - skew;
            int given = 0;
            while (given < count && waiting[given] / devices < earliestToCome) {
                long reading = waiting[given++];
                out.accept(new Reading((int) (reading % devices), reading / devices, sensor.measureHundredths(own)));
            }
            count -= given;
            System.arraycopy(waiting, given, waiting, 0, count);
        }
    }

    private static int around(Random random, int reach) {
        return random.nextInt(2 * reach + 1) - reach;
    }
}
