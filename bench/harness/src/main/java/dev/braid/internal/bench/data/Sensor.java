package dev.braid.internal.bench.data;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Readings from 10,000 devices, one a second from each, in time order. A device's humidity is taken up to 12 ms before
 * or after its temperature, so 4 in 25 are further apart than the interval join's 10 ms.
 */
enum Sensor {
    TEMPERATURE("temperature", 1500, 3500, 0),
    HUMIDITY("humidity", 3000, 9000, 12);

    static final long START_MILLIS = 1_681_786_070_000L;

    private static final int DEVICES = 10_000;
    private static final int JITTER_MILLIS = 5;
    private static final long CLOCK_SEED = 1;

    private final String field;
    private final int lowestHundredths;
    private final int highestHundredths;
    private final int skewMillis;

    Sensor(String field, int lowestHundredths, int highestHundredths, int skewMillis) {
        this.field = field;
        this.lowestHundredths = lowestHundredths;
        this.highestHundredths = highestHundredths;
        this.skewMillis = skewMillis;
    }

    void write(int records, Writer out) throws IOException {
        // Both sensors replay the same clock, which is what makes their readings pair up.
        Random clock = new Random(CLOCK_SEED);
        Random own = new Random(field.hashCode());
        int[] phaseMillis =
                IntStream.generate(() -> clock.nextInt(1000)).limit(DEVICES).toArray();

        // A reading is time * DEVICES + device, which sorts by time. Neighbouring seconds overlap a little,
        // so the end of each second waits here to be sorted with the next.
        long[] waiting = new long[2 * DEVICES];
        int count = 0;
        int remaining = records;
        for (long secondMillis = START_MILLIS; remaining > 0; secondMillis += 1000) {
            for (int device = 0; device < DEVICES && remaining > 0; device++, remaining--) {
                long millis =
                        secondMillis + phaseMillis[device] + around(clock, JITTER_MILLIS) + around(own, skewMillis);
                waiting[count++] = millis * DEVICES + device;
            }
            Arrays.sort(waiting, 0, count);
            long earliestToCome = remaining == 0 ? Long.MAX_VALUE : secondMillis + 1000 - JITTER_MILLIS - skewMillis;
            int written = 0;
            while (written < count && waiting[written] / DEVICES < earliestToCome) {
                out.write(line(waiting[written++], own));
            }
            count -= written;
            System.arraycopy(waiting, written, waiting, 0, count);
        }
    }

    private String line(long reading, Random random) {
        String device = Digits.padded((int) (reading % DEVICES), 5);
        String value = Digits.shortest(lowestHundredths + random.nextInt(highestHundredths - lowestHundredths));
        return "{\"device_id\":\"dev-" + device + "\",\"" + field + "\":" + value + ",\"ts\":" + reading / DEVICES
                + "}\n";
    }

    private static int around(Random random, int reach) {
        return random.nextInt(2 * reach + 1) - reach;
    }
}
