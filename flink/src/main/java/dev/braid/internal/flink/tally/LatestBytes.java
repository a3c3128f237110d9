package dev.braid.internal.flink.tally;

import org.apache.flink.api.common.accumulators.Accumulator;
import org.apache.flink.api.common.accumulators.SimpleAccumulator;

/** An accumulator that has only what it was given last. Flink reads it from another thread. */
final class LatestBytes implements SimpleAccumulator<byte[]> {
    private static final long serialVersionUID = 1;

    private volatile byte[] bytes = {};

    @Override
    public void add(byte[] latest) {
        bytes = latest;
    }

    @Override
    public byte[] getLocalValue() {
        return bytes;
    }

    @Override
    public void resetLocal() {
        bytes = new byte[0];
    }

    @Override
    public void merge(Accumulator<byte[], byte[]> other) {
        bytes = other.getLocalValue();
    }

    @Override
    public LatestBytes clone() {
        LatestBytes copy = new LatestBytes();
        copy.bytes = bytes;
        return copy;
    }
}
