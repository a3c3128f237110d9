package dev.braid.row;

import dev.braid.internal.core.bytes.ByteOutput;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Rows end to end in one reusable buffer: the unit in which they pass between threads. */
public final class RowBuffer implements Iterable<Row> {
    private final ByteOutput bytes;

    public RowBuffer() {
        this(1024);
    }

    private RowBuffer(int capacity) {
        bytes = new ByteOutput(capacity);
    }

    /** The same rows in an array of their own, which they share, and which each of them keeps in memory. */
    public RowBuffer copy() {
        RowBuffer copy = new RowBuffer(bytes.size());
        copy.bytes.write(bytes.array(), 0, bytes.size());
        return copy;
    }

    /** Adds a copy. */
    public void add(Row row) {
        bytes.write(row.bytes(), row.offset(), row.offset() + row.sizeInBytes());
    }

    /** A builder whose rows are added to this buffer. */
    public RowBuilder builder() {
        return new RowBuilder(bytes);
    }

    public int sizeInBytes() {
        return bytes.size();
    }

    /** The row that starts at an offset. The first starts at 0, and each next one where the last ends. */
    public Row rowAt(int offset) {
        return new Row(bytes.array(), offset);
    }

    public void clear() {
        bytes.truncate(0);
    }

    @Override
    public Iterator<Row> iterator() {
        return new Iterator<>() {
            private int offset;

            @Override
            public boolean hasNext() {
                return offset < bytes.size();
            }

            @Override
            public Row next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Row row = rowAt(offset);
                offset += row.sizeInBytes();
                return row;
            }
        };
    }
}
