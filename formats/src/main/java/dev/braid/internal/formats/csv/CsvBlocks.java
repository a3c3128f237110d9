package dev.braid.internal.formats.csv;

import dev.braid.internal.formats.cells.Padding;
import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.read.LineBlocks;
import dev.braid.internal.formats.text.ByteSearch;

/** Cuts at line ends that are outside quotes, looking at nothing but the quotes. */
final class CsvBlocks extends LineBlocks {
    /** The totals and notes below a table are looked for in this much of its end. */
    static final int TAIL_BYTES = 4 << 10;

    private final InputBuffer buffer;
    private final int recordSizeLimit;
    private final CsvDialect dialect;
    private final boolean holdsBackTail;

    /** If {@code holdsBackTail}, the input's last rows all come in its last block, even if it is a pipe. */
    CsvBlocks(InputBuffer buffer, int recordSizeLimit, CsvDialect dialect, boolean holdsBackTail) {
        super(buffer, recordSizeLimit);
        this.buffer = buffer;
        this.recordSizeLimit = recordSizeLimit;
        this.dialect = dialect;
        this.holdsBackTail = holdsBackTail;
    }

    @Override
    protected int wholeRecordsEnd(byte[] bytes, int size) {
        if (!holdsBackTail || buffer.hasFailed()) {
            return wholeRowsEnd(bytes, size, dialect);
        }
        int end = tailStart(bytes, size, dialect);
        return end == 0 && size > recordSizeLimit ? wholeRowsEnd(bytes, size, dialect) : end;
    }

    /** The start of a row that is at least {@link #TAIL_BYTES} before the last row that is not blank ends, or 0. */
    static int tailStart(byte[] bytes, int size, CsvDialect dialect) {
        int end = size;
        while (end > 0 && (bytes[end - 1] == dialect.delimiter() || (bytes[end - 1] & 0xFF) <= ' ')) {
            end--;
        }
        return wholeRowsEnd(bytes, Math.max(0, end - TAIL_BYTES), dialect);
    }

    /** Where the last whole row ends, or 0. */
    static int wholeRowsEnd(byte[] bytes, int size, CsvDialect dialect) {
        byte delimiter = dialect.delimiter();
        boolean trims = dialect.trims();
        int end = ByteSearch.wholeLinesEnd(bytes, 0, size);
        int rowStart = 0;
        int at = 0;
        for (int quote = ByteSearch.indexOf(bytes, 0, end, '"');
                quote >= 0;
                quote = ByteSearch.indexOf(bytes, at, end, '"')) {
            int lineStart = ByteSearch.wholeLinesEnd(bytes, at, quote);
            if (lineStart > at) {
                rowStart = lineStart;
            }
            int cellStart = trims ? Padding.end(bytes, rowStart, quote) : quote;
            if (cellStart > rowStart && bytes[cellStart - 1] != delimiter) {
                at = quote + 1;
                continue;
            }
            int closing = Quotes.closing(bytes, quote, end);
            if (closing < 0) {
                return rowStart;
            }
            int cellEnd = trims ? Padding.start(bytes, closing + 1, end) : closing + 1;
            at = Quotes.endsCell(bytes, cellEnd, delimiter) ? cellEnd : ByteSearch.indexOf(bytes, quote, end, '\n');
        }
        return end;
    }
}
