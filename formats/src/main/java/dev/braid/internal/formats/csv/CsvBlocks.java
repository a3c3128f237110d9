package dev.braid.internal.formats.csv;

import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.read.LineBlocks;
import dev.braid.internal.formats.text.ByteSearch;

/** Cuts at line ends that are outside quotes, looking at nothing but the quotes. */
final class CsvBlocks extends LineBlocks {
    private final byte delimiter;

    CsvBlocks(InputBuffer buffer, int recordSizeLimit, byte delimiter) {
        super(buffer, recordSizeLimit);
        this.delimiter = delimiter;
    }

    @Override
    protected int wholeRecordsEnd(byte[] bytes, int size) {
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
            if (quote > rowStart && bytes[quote - 1] != delimiter) {
                at = quote + 1;
                continue;
            }
            int closing = Quotes.closing(bytes, quote, end);
            if (closing < 0) {
                return rowStart;
            }
            boolean closed = Quotes.endsCell(bytes, closing + 1, delimiter);
            at = closed ? closing + 1 : ByteSearch.indexOf(bytes, quote, end, '\n');
        }
        return end;
    }
}
