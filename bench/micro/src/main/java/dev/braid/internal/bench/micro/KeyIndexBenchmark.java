package dev.braid.internal.bench.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.bench.data.DataCache;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.runtime.state.heap.Footprint;
import dev.braid.internal.runtime.state.heap.HeapShelf;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** The index by key, through the shelf that owns it. Keys come at random, are hashed anew, and are not prefetched. */
@SuppressWarnings("NullAway.Init") // JMH calls prepare first.
public class KeyIndexBenchmark extends PerRecord {
    private static final int KEY_BYTES = 12;
    private static final int FIRST_NUMBER = 10_000_000;

    /** How many keys are held: few enough for the processor's cache, and far too many. */
    @Param({"1000", "1000000"})
    int keys;

    private HeapShelf shelf;
    private Row row;

    // Keys end to end, so that reading them adds no cache misses.
    private byte[] present;
    private byte[] absent;

    @Override
    void prepare(DataCache cache, int records) {
        RowBuilder builder = new RowBuilder();
        builder.begin(1, 0, false);
        builder.addLong(1);
        row = builder.finish();
        shelf = new HeapShelf(Shelf.Order.TIME, due -> {}, new Footprint(null));
        for (int number = 0; number < keys; number++) {
            shelf.hold(keyAt(spell(number), 0), row, 1, 0);
        }
        Random random = new Random(1);
        present = new byte[records * KEY_BYTES];
        absent = new byte[records * KEY_BYTES];
        for (int at = 0; at < present.length; at += KEY_BYTES) {
            System.arraycopy(spell(random.nextInt(keys)), 0, present, at, KEY_BYTES);
            System.arraycopy(spell(keys + random.nextInt(keys)), 0, absent, at, KEY_BYTES);
        }
    }

    @Benchmark
    public int findPresent() {
        return find(present);
    }

    @Benchmark
    public int findAbsent() {
        return find(absent);
    }

    /** Adds a key, then finds and removes it. Returns how many rows are left. */
    @Benchmark
    public long addAndRemove() {
        for (int at = 0; at < absent.length; at += KEY_BYTES) {
            Key key = keyAt(absent, at);
            shelf.hold(key, row, 1, 0);
            shelf.release(key, 0, 0);
        }
        return shelf.size();
    }

    private int find(byte[] sought) {
        int found = 0;
        for (int at = 0; at < sought.length; at += KEY_BYTES) {
            if (shelf.all(keyAt(sought, at)).next()) {
                found++;
            }
        }
        return found;
    }

    private static byte[] spell(int number) {
        return ("dev-" + (FIRST_NUMBER + number)).getBytes(UTF_8);
    }

    private static Key keyAt(byte[] bytes, int at) {
        return new Key(bytes, at, at + KEY_BYTES);
    }
}
