package dev.braid.internal.bench.data;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** The order in which readings reach their file. */
enum Arrival {
    IN_ORDER,
    /** Each is up to five seconds on its way. */
    DELAYED,
    SHUFFLED;

    private static final int LONGEST_DELAY_MILLIS = 5000;

    void deliver(Fleet fleet, Sensor sensor, int records, Reading.Receiver out) throws IOException {
        if (this == IN_ORDER) {
            fleet.measure(sensor, records, out);
            return;
        }
        Random random = new Random(("arrival of " + sensor.field()).hashCode());
        List<Underway> all = new ArrayList<>(records);
        fleet.measure(sensor, records, reading -> all.add(new Underway(reading, turn(reading, random))));
        all.sort(Comparator.comparingLong(Underway::turn));
        for (Underway underway : all) {
            out.accept(underway.reading());
        }
    }

    private long turn(Reading reading, Random random) {
        return this == DELAYED ? reading.millis() + random.nextInt(LONGEST_DELAY_MILLIS + 1) : random.nextLong();
    }

    private record Underway(Reading reading, long turn) {}
}
