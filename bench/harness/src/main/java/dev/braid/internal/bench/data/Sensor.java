package dev.braid.internal.bench.data;

import java.util.Locale;
import java.util.Random;

/** What a device measures. */
public enum Sensor {
    TEMPERATURE(1500, 3500),
    HUMIDITY(3000, 9000),
    PRESSURE(95_000, 105_000);

    private final int lowestHundredths;
    private final int highestHundredths;

    Sensor(int lowestHundredths, int highestHundredths) {
        this.lowestHundredths = lowestHundredths;
        this.highestHundredths = highestHundredths;
    }

    String field() {
        return name().toLowerCase(Locale.ROOT);
    }

    int measureHundredths(Random random) {
        return lowestHundredths + random.nextInt(highestHundredths - lowestHundredths);
    }
}
