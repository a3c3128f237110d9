package dev.braid.internal.flink.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.key.Key;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** A backend that gives back only copies, so that a change which was not written is lost. */
public final class BytesBackend implements Backend {
    private record Place(Key partition, long number) {}

    private record Timer(long time, String partition) {}

    private final PageSerializer serializer = new PageSerializer();
    private final Map<Place, byte[]> pages = new HashMap<>();
    private final NavigableMap<Timer, Key> timers =
            new TreeMap<>(Comparator.comparingLong(Timer::time).thenComparing(Timer::partition));
    private Key chosen;

    int reads;

    boolean isEmpty() {
        return pages.isEmpty() && timers.isEmpty();
    }

    int largestPageBytes() {
        return pages.values().stream().mapToInt(page -> page.length).max().orElse(0);
    }

    @Override
    public void choose(Key partition) {
        chosen = partition;
    }

    @Override
    public Page read(long number) {
        reads++;
        byte[] bytes = pages.get(new Place(chosen, number));
        try {
            return bytes == null ? null : serializer.deserialize(new DataInputDeserializer(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void write(long number, Page page) {
        DataOutputSerializer out = new DataOutputSerializer(256);
        try {
            serializer.serialize(serializer.copy(page), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        pages.put(new Place(chosen, number), out.getCopyOfBuffer());
    }

    @Override
    public void delete(long number) {
        pages.remove(new Place(chosen, number));
    }

    @Override
    public void setTimer(long time) {
        timers.put(new Timer(time, chosen.toString()), chosen);
    }

    @Override
    public void cancelTimer(long time) {
        assertThat(timers.remove(new Timer(time, chosen.toString()))).isNotNull();
    }

    @Override
    public void fireTimers(long time, Consumer<Key> handler) {
        while (!timers.isEmpty() && timers.firstKey().time() <= time) {
            chosen = timers.pollFirstEntry().getValue();
            handler.accept(chosen);
        }
    }
}
