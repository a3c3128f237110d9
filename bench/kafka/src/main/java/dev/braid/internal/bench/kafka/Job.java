package dev.braid.internal.bench.kafka;

import java.util.Locale;

/** What each engine is given to do. */
enum Job {
    /** Each temperature, with its device's humidity within 10 ms if there is one. */
    INTERVAL(1),

    /** Hot temperatures are reshaped, and the rest merged with the humidities. */
    SPLIT(2);

    private final int rowsForAPair;

    Job(int rowsForAPair) {
        this.rowsForAPair = rowsForAPair;
    }

    long rows(int recordsInATopic) {
        return (long) rowsForAPair * recordsInATopic;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
