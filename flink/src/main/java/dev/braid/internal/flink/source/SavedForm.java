package dev.braid.internal.flink.source;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** How a split or the dealer's state is kept in checkpoints. */
record SavedForm<T>(BiConsumer<T, StateWriter> writer, Function<StateReader, T> reader)
        implements SimpleVersionedSerializer<T> {
    private static final int FORMAT = 1;

    @Override
    public int getVersion() {
        return FORMAT;
    }

    @Override
    public byte[] serialize(T value) {
        return StateWriter.bytesOf(out -> writer.accept(value, out));
    }

    @Override
    public T deserialize(int version, byte[] bytes) {
        StateReader.requireFormat(version, FORMAT, "A source's state on Flink");
        return reader.apply(new StateReader(bytes));
    }
}
