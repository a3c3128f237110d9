package dev.braid.internal.formats.csv;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.text.ByteSearch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over an input: its header, then blocks of rows. */
final class CsvFile implements AutoCloseable {
    private final CsvInput source;
    private final Limits limits;
    private final InputBuffer buffer;
    private final List<String> header = new ArrayList<>();
    private byte delimiter;
    private @Nullable CsvBlocks blocks;
    private @Nullable Block afterHeader;

    CsvFile(CsvInput source, Input.Purpose purpose, Limits limits) {
        this.source = source;
        this.limits = limits;
        delimiter = source.delimiter();
        buffer = new InputBuffer(source.input(), purpose);
    }

    /** The names as they are written; none if the input is empty. */
    List<String> header() {
        start();
        return header;
    }

    byte delimiter() {
        start();
        return delimiter;
    }

    /** A warning if the header suggests that the rows will not be read as their author meant. */
    @Nullable
    String doubt() {
        start();
        String name = source.input().name();
        if (delimiter != source.delimiter()) {
            return name + " was read with DELIMITER=\"" + Delimiters.describe(delimiter)
                    + "\", as its header suggests. A point is the decimal mark: 1,5 stays text.";
        }
        if (header.size() == 1 && afterHeader != null && !source.delimiterIsGiven()) {
            byte other = Delimiters.evident(afterHeader.bytes(), afterHeader.from(), afterHeader.to(), delimiter);
            if (other != delimiter) {
                return name + " was read as one column, but its first row has a '" + Delimiters.describe(other)
                        + "'. If the first line is a title, remove it.";
            }
        }
        if (header.size() > 1 && header.get(1).startsWith(" ") && !header.get(0).startsWith(" ")) {
            return name + " seems to have spaces after its separators. They stay in the values: use trim() on keys.";
        }
        return null;
    }

    @Nullable
    Block next() {
        CsvBlocks rest = start();
        Block block = afterHeader;
        afterHeader = null;
        return block != null ? block : rest.next();
    }

    /** The rows of a block that is not just the start of an oversized one. */
    CsvScanner rowsOf(Block block) {
        return new CsvScanner(block, delimiter, header.size());
    }

    @Override
    public void close() {
        buffer.close();
    }

    private CsvBlocks start() {
        if (blocks == null) {
            bufferFirstLine();
            refuseBareCarriageReturn();
            if (!source.delimiterIsGiven()) {
                delimiter = Delimiters.evident(buffer.bytes(), 0, buffer.size(), delimiter);
            }
            blocks = new CsvBlocks(buffer, limits.get(Limit.RECORD_SIZE), delimiter);
            header.addAll(source.header().names());
            Block block = source.header().isInFile() || header.isEmpty() ? blocks.next() : null;
            while (block != null && !takeHeader(block)) {
                block = blocks.next();
            }
        }
        return blocks;
    }

    /** Reads until the buffer starts with a whole line that is not blank, or cannot. */
    private void bufferFirstLine() {
        while (true) {
            int first = 0;
            while (first < buffer.size() && Character.isWhitespace(buffer.bytes()[first] & 0xFF)) {
                first++;
            }
            buffer.discard(ByteSearch.wholeLinesEnd(buffer.bytes(), 0, first));
            if (buffer.atEnd()
                    || buffer.size() > limits.get(Limit.RECORD_SIZE)
                    || ByteSearch.indexOf(buffer.bytes(), 0, buffer.size(), '\n') >= 0) {
                return;
            }
            buffer.fill();
        }
    }

    private void refuseBareCarriageReturn() {
        byte[] bytes = buffer.bytes();
        boolean quoted = false;
        for (int at = 0; at < buffer.size() - 1 && bytes[at] != '\n'; at++) {
            quoted ^= bytes[at] == '"';
            if (!quoted && bytes[at] == '\r' && bytes[at + 1] != '\n') {
                throw refusal(
                        ErrorCode.INPUT_UNREADABLE,
                        buffer.line(),
                        "ends with a carriage return that no line feed follows",
                        "Save the file with LF or CRLF line ends.");
            }
        }
    }

    private boolean takeHeader(Block block) {
        if (block.fit() != Block.Fit.WHOLE) {
            throw pastLimit(block.line(), Limit.RECORD_SIZE);
        }
        int mostColumns = limits.get(Limit.COLUMNS);
        CsvScanner row = new CsvScanner(block, delimiter, Math.min(mostColumns, block.to()));
        if (!row.next()) {
            return false;
        }
        if (row.cellCount() > mostColumns) {
            throw pastLimit(row.line(), Limit.COLUMNS);
        }
        if (!source.header().isInFile()) {
            for (int column = 0; column < row.cellCount(); column++) {
                header.add("col" + column);
            }
            afterHeader = block;
            return true;
        }
        if (row.fault() == CsvScanner.Fault.INVALID_UTF8) {
            throw refusal(
                    ErrorCode.INPUT_UNREADABLE, row.line(), "is not valid UTF-8", "Save the file in that encoding.");
        }
        if (row.fault() != CsvScanner.Fault.NONE) {
            throw refusal(
                    ErrorCode.INPUT_UNREADABLE,
                    row.line(),
                    "has a quoted name that does not end at a '" + Delimiters.describe(delimiter) + "'",
                    "Close the quote, or name the separator with DELIMITER.");
        }
        if (header.isEmpty()) {
            for (int column = 0; column < row.cellCount(); column++) {
                header.add(row.text(column));
            }
        }
        afterHeader = row.nextRow() < block.to() ? block.startingAt(row.nextRow(), row.nextLine()) : null;
        return true;
    }

    private BraidException pastLimit(long line, Limit limit) {
        return refusal(ErrorCode.LIMIT_EXCEEDED, line, "is past " + limits.describe(limit), Limits.howToRaise(limit));
    }

    private BraidException refusal(ErrorCode code, long line, String problem, String fix) {
        return new BraidException(
                code, "The header at " + source.input().name() + ":" + line + " " + problem + ".", fix);
    }
}
