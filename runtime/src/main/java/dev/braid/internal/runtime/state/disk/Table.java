package dev.braid.internal.runtime.state.disk;

import dev.braid.error.BraidException;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.core.key.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.WriteOptions;

/** One thread's part of a {@link Database}: values in the order of their addresses, each of which starts with a key. */
public final class Table {
    /** The table's number and the key's hash, by which filters spare a search the files that do not have the key. */
    static final int PREFIX_BYTES = 8;

    private static final int KEY_AT = PREFIX_BYTES + Integer.BYTES;

    /** Each removed range slows down every search of the database for a while. */
    private static final int LEAST_DROPPED_AS_RANGE = 1000;

    private final RocksDB rocks;
    private final WriteOptions writing;
    private final int number;
    private final Scratch scratch;
    private final ByteOutput address = new ByteOutput(64);

    Table(RocksDB rocks, WriteOptions writing, int number, Scratch scratch) {
        this.rocks = rocks;
        this.writing = writing;
        this.number = number;
        this.scratch = scratch;
    }

    /** Starts an address, to which the caller may add. It is lent until the next. */
    public ByteOutput addressOf(Key key) {
        address.truncate(0);
        SortKeys.addInt(number, address);
        SortKeys.addKey(key, address);
        return address;
    }

    public static Key keyOf(byte[] address) {
        return new Key(address, KEY_AT, KEY_AT + Integer.reverseBytes(Words.getInt(address, PREFIX_BYTES)));
    }

    public byte @Nullable [] get(ByteOutput at) {
        try {
            return rocks.get(at.array(), 0, at.size());
        } catch (RocksDBException e) {
            throw scratch.failure(e);
        }
    }

    public void put(ByteOutput at, byte[] value, int from, int to) {
        try {
            rocks.put(writing, at.array(), 0, at.size(), value, from, to - from);
        } catch (RocksDBException e) {
            throw scratch.failure(e);
        }
    }

    public void remove(ByteOutput at) {
        try {
            rocks.delete(writing, at.array(), 0, at.size());
        } catch (RocksDBException e) {
            throw scratch.failure(e);
        }
    }

    /**
     * Gives the addresses and values of one key for as long as the visitor wants more, and says whether it stopped.
     *
     * @param to the first address that is past the range
     */
    public boolean scan(byte[] from, byte[] to, boolean ascending, BiPredicate<byte[], byte[]> visitor) {
        return Arrays.compareUnsigned(from, to) < 0 && scan(from, to, ascending, true, visitor);
    }

    /** As {@link #scan}, for every key. */
    public void scanAll(BiPredicate<byte[], byte[]> visitor) {
        scan(startOf(number), startOf(number + 1), true, false, visitor);
    }

    /** Frees the room of all that is left in it. */
    public void drop() {
        try {
            List<byte[]> addresses = new ArrayList<>();
            scanAll((at, value) -> addresses.add(at) && addresses.size() < LEAST_DROPPED_AS_RANGE);
            if (addresses.size() == LEAST_DROPPED_AS_RANGE) {
                rocks.deleteRange(writing, startOf(number), startOf(number + 1));
                return;
            }
            for (byte[] at : addresses) {
                rocks.delete(writing, at);
            }
        } catch (RocksDBException | BraidException expected) {
            // The disk is full, which a write has reported or will. What is left goes when the database does.
        }
    }

    private boolean scan(
            byte[] from, byte[] to, boolean ascending, boolean oneKey, BiPredicate<byte[], byte[]> visitor) {
        // With bounds, it does not go on through removed entries in search of one that is outside them.
        try (Slice lower = new Slice(from);
                Slice upper = new Slice(to);
                ReadOptions options = new ReadOptions();
                RocksIterator entries = rocks.newIterator(bounded(options, lower, upper, oneKey))) {
            if (ascending) {
                entries.seek(from);
            } else {
                entries.seekForPrev(to);
            }
            while (entries.isValid()) {
                if (!visitor.test(entries.key(), entries.value())) {
                    return true;
                }
                if (ascending) {
                    entries.next();
                } else {
                    entries.prev();
                }
            }
            entries.status();
            return false;
        } catch (RocksDBException e) {
            throw scratch.failure(e);
        }
    }

    private static ReadOptions bounded(ReadOptions options, Slice lower, Slice upper, boolean oneKey) {
        options.setIterateLowerBound(lower).setIterateUpperBound(upper);
        return oneKey
                ? options.setPrefixSameAsStart(true)
                : options.setTotalOrderSeek(true).setFillCache(false);
    }

    private static byte[] startOf(int table) {
        ByteOutput start = new ByteOutput(Integer.BYTES);
        SortKeys.addInt(table, start);
        return start.array();
    }
}
