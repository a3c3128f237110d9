package dev.braid.internal.bench.data;

import java.io.IOException;

/** One measurement of one device. */
record Reading(int device, long millis, int hundredths) {
    String deviceId() {
        return "dev-" + Digits.padded(device, 5);
    }

    String value() {
        return Digits.shortest(hundredths);
    }

    /** Takes readings one at a time. */
    interface Receiver {
        void accept(Reading reading) throws IOException;
    }
}
