package dev.braid.streams;

import dev.braid.internal.core.time.Times;
import java.time.Duration;

/** Checks the durations that users give. */
final class Spans {
    private Spans() {}

    /** Past 292 years, which is what a long holds, a span is as good as endless. */
    static long nanos(Duration span, String name) {
        if (span.isNegative()) {
            throw new IllegalArgumentException("The " + name + " must not be negative, and is " + span + ".");
        }
        return span.compareTo(Duration.ofNanos(Times.END)) >= 0 ? Times.END : span.toNanos();
    }

    static long positiveNanos(Duration span, String name) {
        if (span.toMillis() < 1) {
            throw new IllegalArgumentException("The " + name + " must be at least 1 ms, and is " + span + ".");
        }
        return nanos(span, name);
    }
}
