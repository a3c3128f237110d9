package dev.braid.streams.test;

import static dev.braid.internal.api.record.Untyped.cast;

import dev.braid.internal.api.edge.Pipes;
import dev.braid.internal.core.time.Times;
import dev.braid.row.Row;
import dev.braid.streams.KeyValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.function.Supplier;

/** Keeps what one sink was given, in order, until it is read. Reading a record takes it out. */
public final class TestOutputTopic<K, V> {
    private final String name;
    private final Queue<Pipes.Written> written;

    TestOutputTopic(String name, Queue<Pipes.Written> written) {
        this.name = name;
        this.written = written;
    }

    /** The next record. If there is none, this and the next two throw {@link NoSuchElementException}. */
    public TestRecord<K, V> readRecord() {
        Pipes.Written next = written.poll();
        if (next == null) {
            throw new NoSuchElementException("Nothing more has been written to '" + name + "'.");
        }
        Instant time = next.timeNanos() == Row.NO_TIME ? null : Times.instant(next.timeNanos());
        return new TestRecord<>(cast(next.key().get()), cast(next.value().get()), time);
    }

    public KeyValue<K, V> readKeyValue() {
        TestRecord<K, V> record = readRecord();
        return KeyValue.pair(record.key(), record.value());
    }

    public V readValue() {
        return readRecord().value();
    }

    public List<TestRecord<K, V>> readRecordsToList() {
        return readAll(this::readRecord);
    }

    public List<KeyValue<K, V>> readKeyValuesToList() {
        return readAll(this::readKeyValue);
    }

    public List<V> readValuesToList() {
        return readAll(this::readValue);
    }

    /** Each key's last value. */
    public Map<K, V> readKeyValuesToMap() {
        Map<K, V> last = new LinkedHashMap<>();
        readKeyValuesToList().forEach(record -> last.put(record.key, record.value));
        return last;
    }

    public long getQueueSize() {
        return written.size();
    }

    public boolean isEmpty() {
        return written.isEmpty();
    }

    private <T> List<T> readAll(Supplier<T> next) {
        List<T> all = new ArrayList<>();
        while (!isEmpty()) {
            all.add(next.get());
        }
        return all;
    }
}
