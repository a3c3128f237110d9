package dev.braid.internal.runtime.state.spilled;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.runtime.state.disk.SortKeys;
import dev.braid.internal.runtime.state.disk.Table;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of a shelf that are on disk and have a key, found by key and time. */
final class RowIndex {
    /** Follows every stamp and every row's number. */
    private static final int PAST_ALL = 0xFF;

    private static final int FIRST_PAGE_ROWS = 4;
    private static final int MOST_PAGE_ROWS = 1024;
    private static final int MOST_PAGE_BYTES = 256 << 10;
    private static final long SLOW_SEARCH_NANOS = 200_000;
    private static final int MOST_FLOORS = 1024;

    private final Table table;
    private final boolean byTime;

    /**
     * For some keys, an address below which they have no rows. A search has to step over removed rows until the store
     * has compacted them, which for a key that is used as a long queue would be most of its time.
     */
    private final Map<Key, byte[]> floors = new HashMap<>();

    private long size;

    RowIndex(Table table, boolean byTime) {
        this.table = table;
        this.byTime = byTime;
    }

    long size() {
        return size;
    }

    void add(SpilledRow row) {
        if (!floors.isEmpty()) {
            floors.remove(row.key());
        }
        update(row);
        size++;
    }

    void update(SpilledRow row) {
        table.put(addressOf(row), row.bytes, row.from, row.to());
    }

    void remove(SpilledRow row) {
        table.remove(addressOf(row));
        size--;
    }

    void forEach(Consumer<SpilledRow> action) {
        table.scanAll((address, bytes) -> {
            action.accept(new SpilledRow(bytes, 0));
            return true;
        });
    }

    Search search(Key key, long from, long to, boolean ascending) {
        ByteOutput lower = table.addressOf(key);
        if (byTime) {
            SortKeys.addLong(from, lower);
        }
        byte[] first = lower.toByteArray();
        ByteOutput upper = table.addressOf(key);
        if (byTime) {
            SortKeys.addLong(to, upper);
        }
        upper.write(PAST_ALL);
        byte[] floor = floors.get(key);
        boolean raised = floor != null && Arrays.compareUnsigned(floor, first) > 0;
        return new Search(raised ? requireNonNull(floor) : first, upper.toByteArray(), ascending);
    }

    void drop() {
        if (size > 0) {
            table.drop();
        }
    }

    private ByteOutput addressOf(SpilledRow row) {
        ByteOutput address = table.addressOf(requireNonNull(row.key()));
        if (byTime) {
            SortKeys.addTimeAndStamp(row.row(), address);
        }
        SortKeys.addLong(row.number(), address);
        return address;
    }

    private void raiseFloor(Key key) {
        ByteOutput address = table.addressOf(key);
        byte[] floor = floors.getOrDefault(key, address.toByteArray());
        // No time's bytes are all higher than these, and nor are a stamp's after them.
        SortKeys.addLong(Long.MAX_VALUE, address);
        address.write(PAST_ALL);
        byte[] end = address.toByteArray();
        if (floors.size() == MOST_FLOORS) {
            floors.clear();
        }
        floors.put(key, end);
        table.scan(floor, end, true, (first, bytes) -> {
            floors.put(key, first);
            return false;
        });
    }

    /** Reads a key's rows a page at a time, so that it has nothing open between calls, and a hot key takes no memory. */
    final class Search {
        private final boolean ascending;
        private final Deque<SpilledRow> page = new ArrayDeque<>(FIRST_PAGE_ROWS);
        private byte[] lower;
        private byte[] upper;
        private int pageRows = FIRST_PAGE_ROWS;
        private int pageBytes;
        private boolean hasMore = true;

        private Search(byte[] lower, byte[] upper, boolean ascending) {
            this.lower = lower;
            this.upper = upper;
            this.ascending = ascending;
        }

        /** Null at the end. */
        @Nullable
        SpilledRow next() {
            if (page.isEmpty() && hasMore) {
                long started = System.nanoTime();
                pageBytes = 0;
                hasMore = table.scan(lower, upper, ascending, this::take);
                if (page.size() <= FIRST_PAGE_ROWS && System.nanoTime() - started > SLOW_SEARCH_NANOS) {
                    raiseFloor(Table.keyOf(lower));
                }
                pageRows = Math.min(MOST_PAGE_ROWS, 4 * pageRows);
            }
            return page.poll();
        }

        private boolean take(byte[] address, byte[] bytes) {
            page.add(new SpilledRow(bytes, 0));
            pageBytes += bytes.length;
            if (page.size() < pageRows && pageBytes < MOST_PAGE_BYTES) {
                return true;
            }
            if (ascending) {
                lower = Arrays.copyOf(address, address.length + 1);
            } else {
                upper = address;
            }
            return false;
        }
    }
}
