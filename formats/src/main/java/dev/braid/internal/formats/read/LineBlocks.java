package dev.braid.internal.formats.read;

import dev.braid.internal.formats.text.ByteSearch;
import org.jspecify.annotations.Nullable;

/** Cuts an input whose records end with a line feed. */
public class LineBlocks implements AutoCloseable {
    private final InputBuffer buffer;
    private final int recordSizeLimit;

    public LineBlocks(InputBuffer buffer, int recordSizeLimit) {
        this.buffer = buffer;
        this.recordSizeLimit = recordSizeLimit;
    }

    /** The next block, or null at the end. Unless it is only a record's start, its last byte is a line feed. */
    public final @Nullable Block next() {
        while (!buffer.atEnd()) {
            int end = wholeRecordsEnd(buffer.bytes(), buffer.size());
            if (end > 0) {
                return buffer.take(end, Block.Fit.WHOLE);
            }
            // One more byte is allowed for a carriage return, which is no part of the record.
            if (buffer.size() > recordSizeLimit + 1) {
                return oversized();
            }
            buffer.fillUpTo(recordSizeLimit + 2);
        }
        return buffer.size() == 0 ? null : buffer.take(buffer.size(), Block.Fit.WHOLE);
    }

    /** Where the last whole record ends, or 0. A format whose records may span lines overrides it. */
    protected int wholeRecordsEnd(byte[] bytes, int size) {
        return ByteSearch.wholeLinesEnd(bytes, 0, size);
    }

    @Override
    public final void close() {
        buffer.close();
    }

    private Block oversized() {
        int lineFeed = ByteSearch.indexOf(buffer.bytes(), 0, buffer.size(), '\n');
        if (lineFeed >= 0) {
            return buffer.take(lineFeed + 1, Block.Fit.FIRST_LINE_ONLY);
        }
        Block start = buffer.take(Math.min(buffer.size(), Oversize.KEPT_BYTES), Block.Fit.START_ONLY);
        while (lineFeed < 0 && !buffer.atEnd()) {
            buffer.discard(buffer.size());
            buffer.fill();
            lineFeed = ByteSearch.indexOf(buffer.bytes(), 0, buffer.size(), '\n');
        }
        buffer.discard(lineFeed + 1);
        return start;
    }
}
