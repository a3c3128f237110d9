package dev.braid.internal.flink.state;

import dev.braid.internal.core.bytes.Words;
import java.util.Arrays;

/**
 * One node of a {@link SortedPages}. Its arrays of bytes are never changed, so copies of the page may share them. In an inner
 * page, a value is the number of a child, and an address is at most that child's least.
 */
public final class Page {
    private static final int MOST_ENTRIES = 64;
    private static final int MOST_BYTES = 16 << 10;

    /** The headers of an entry's two arrays, and the references to them. */
    private static final int ENTRY_BYTES = 48;

    /** Whether the backend has yet to be given it as it now is. */
    boolean isChanged;

    boolean isLeaf = true;
    int size;
    byte[][] addresses;
    byte[][] values;

    // The rest are used only in the root.
    long lastNumber;
    boolean hasTimer;
    long timer;

    private long bytes;

    Page(int capacity) {
        addresses = new byte[capacity][];
        values = new byte[capacity][];
    }

    Page copy() {
        Page copy = new Page(0);
        copy.takeEntriesOf(this);
        copy.lastNumber = lastNumber;
        copy.hasTimer = hasTimer;
        copy.timer = timer;
        return copy;
    }

    void takeEntriesOf(Page other) {
        isLeaf = other.isLeaf;
        size = other.size;
        bytes = other.bytes;
        addresses = other.addresses.clone();
        values = other.values.clone();
    }

    /** As {@link Arrays#binarySearch}. */
    int find(byte[] address) {
        int low = 0;
        int high = size - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = Arrays.compareUnsigned(addresses[middle], address);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -low - 1;
    }

    /** The index of the child in which the address belongs. The first child takes all that is below the second. */
    int childFor(byte[] address) {
        int found = find(address);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    long child(int index) {
        return Words.getLong(values[index], 0);
    }

    void insertChild(int index, byte[] least, long number) {
        byte[] value = new byte[Long.BYTES];
        Words.putLong(value, 0, number);
        // Nothing is below the empty address, so the entries stay in order when the first child is split.
        insert(index, index == 0 ? new byte[0] : least, value);
    }

    void insert(int index, byte[] address, byte[] value) {
        if (size == addresses.length) {
            addresses = Arrays.copyOf(addresses, 2 * size + 2);
            values = Arrays.copyOf(values, addresses.length);
        }
        System.arraycopy(addresses, index, addresses, index + 1, size - index);
        System.arraycopy(values, index, values, index + 1, size - index);
        addresses[index] = address;
        values[index] = value;
        bytes += address.length + value.length;
        size++;
    }

    void replace(int index, byte[] value) {
        bytes += value.length - values[index].length;
        values[index] = value;
    }

    void remove(int index) {
        bytes -= addresses[index].length + values[index].length;
        size--;
        System.arraycopy(addresses, index + 1, addresses, index, size - index);
        System.arraycopy(values, index + 1, values, index, size - index);
        Arrays.fill(addresses, size, size + 1, null);
        Arrays.fill(values, size, size + 1, null);
        if (!isLeaf && index == 0 && size > 0) {
            bytes -= addresses[0].length;
            addresses[0] = new byte[0];
        }
    }

    /** About how much of the heap its entries take. */
    long weight() {
        return bytes + (long) ENTRY_BYTES * size;
    }

    /** With fewer than four entries a page is never too full, or large ones would make the tree deeper without end. */
    boolean isTooFull() {
        return size > MOST_ENTRIES || (size >= 4 && bytes > MOST_BYTES);
    }

    /** Moves the upper half of its entries to a new page. */
    Page split() {
        int kept = size / 2;
        Page upper = new Page(size);
        upper.isLeaf = isLeaf;
        for (int index = kept; index < size; index++) {
            upper.insert(upper.size, addresses[index], values[index]);
        }
        while (size > kept) {
            remove(size - 1);
        }
        return upper;
    }
}
