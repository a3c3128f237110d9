package dev.braid.internal.bench.measure;

import java.util.OptionalLong;

/** One run of a whole process. Its peak resident memory is absent where the system does not tell. */
public record Measurement(double wallSeconds, OptionalLong peakKibibytes) {}
