package dev.braid.internal.bench.measure;

import java.util.OptionalDouble;
import java.util.OptionalLong;

/** One run of a whole process. Its CPU time and peak resident memory are absent where the system does not tell. */
public record Measurement(double wallSeconds, OptionalDouble cpuSeconds, OptionalLong peakKibibytes) {}
