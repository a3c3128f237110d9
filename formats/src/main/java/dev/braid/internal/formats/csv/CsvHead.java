package dev.braid.internal.formats.csv;

import dev.braid.connector.Environment;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.SkippedRow;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.csv.CsvDialect.Trim;
import dev.braid.internal.formats.layout.SkippedRows;
import dev.braid.internal.formats.layout.TableLayout;
import dev.braid.internal.formats.layout.TextRow;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.read.Signatures;
import dev.braid.internal.formats.read.TextInput;
import dev.braid.internal.formats.text.ByteSearch;
import dev.braid.internal.formats.text.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What an input's first lines show of how it was saved. It is found once, and serves every pass over the input. */
final class CsvHead {
    /** Fewer rows will do if they are this large. */
    private static final int ENOUGH_BYTES = 64 << 10;

    private final CsvInput source;
    private final CsvOptions options;
    private final Limits limits;
    private final TextInput text;
    private CsvDialect dialect;
    private @Nullable SkippedRow separatorLine;
    private @Nullable TableLayout layout;
    private List<String> names;
    private byte[] headerBytes = {};
    private long firstLine = 1;

    /** Looks at the input, which on live input means waiting for its first row. */
    CsvHead(CsvInput source, CsvOptions options, Limits limits) {
        this.source = source;
        this.options = options;
        this.limits = limits;
        text = TextInput.ofTable(source.input(), options.encoding());
        dialect = new CsvDialect(source.delimiter());
        names = options.header().names();
        try (InputBuffer buffer = new InputBuffer(text, Input.Purpose.LOOK, options.headerLine())) {
            do {
                buffer.fillUpTo(limits.get(Limit.RECORD_SIZE) + ENOUGH_BYTES + 1);
                dropOpeningLines(buffer);
            } while (!isSettledBy(buffer));
        }
    }

    TextInput text() {
        return text;
    }

    CsvDialect dialect() {
        return dialect;
    }

    /** The names as they are written; none if the input is empty. */
    List<String> names() {
        return names;
    }

    /** Null unless the input has a header. */
    @Nullable
    TableLayout layout() {
        return layout;
    }

    /** The header's line as it was saved; empty if there is none. */
    byte[] headerBytes() {
        return headerBytes;
    }

    /** Where a pass starts: at the header, or without one, at the first row. */
    long firstLine() {
        return firstLine;
    }

    /** Whether a row below the header may be something other than a record. */
    boolean hasExtraRows() {
        return layout != null && !options.keepsRows();
    }

    /** Whether the contents chose the separator, against the extension. */
    boolean hasOtherSeparator() {
        return dialect.delimiter() != source.delimiter();
    }

    List<SkippedRow> skipped() {
        List<SkippedRow> skipped = new ArrayList<>();
        if (separatorLine != null) {
            skipped.add(separatorLine);
        }
        if (layout != null) {
            skipped.addAll(layout.skipped());
        }
        return skipped;
    }

    /** How it differs from a tidy file, leaving aside what the user said; empty if it does not. */
    String traits() {
        StringJoiner traits = new StringJoiner(", ");
        if (options.encoding() == null && !text.isUtf8()) {
            traits.add("in " + text.encoding());
        }
        if (hasOtherSeparator()) {
            traits.add(
                    dialect.delimiter() == '\t'
                            ? "separated by tabs"
                            : "separated by '" + (char) dialect.delimiter() + "'");
        }
        if (dialect.trim() == Trim.OUTSIDE_QUOTES) {
            traits.add("padded with spaces, which are left out");
        }
        return traits.toString();
    }

    /** Says what is doubtful or left out. */
    void report(Environment environment) {
        if (text.isDoubtful()) {
            environment.warn(
                    text.name() + " is not UTF-8, and does not look like Windows-1252 either. If its words come"
                            + " out garbled, set ENCODING to one such as \"Windows-1251\", \"Shift_JIS\" or \"GBK\".");
        }
        if (separatorLine != null) {
            environment.notice(separatorLine.position() + " names the separator, and is not a record.");
        }
        if (options.headerLine() > 1) {
            environment.notice(
                    text.name() + ": what is above line " + options.headerLine() + ", the HEADER_ROW, is not read.");
        }
        if (layout != null) {
            SkippedRows.reportHead(layout, environment);
        }
    }

    /** Drops blank lines, of which there may be any number, and Excel's line that names the separator. */
    private void dropOpeningLines(InputBuffer buffer) {
        int first = 0;
        while (first < buffer.size() && Character.isWhitespace(buffer.bytes()[first] & 0xFF)) {
            first++;
        }
        buffer.discard(ByteSearch.wholeLinesEnd(buffer.bytes(), 0, first));
        int lineFeed = ByteSearch.indexOf(buffer.bytes(), 0, buffer.size(), '\n');
        byte named = separatorLine == null && lineFeed > 0 ? Delimiters.named(buffer.bytes(), lineFeed) : 0;
        if (named != 0) {
            String line = Utf8.decode(buffer.bytes(), 0, lineFeed).strip();
            separatorLine = new SkippedRow(text.name(), buffer.line(), SkippedRow.Kind.COMMENT, line);
            dialect = source.delimiterIsGiven() ? dialect : new CsvDialect(named);
            buffer.discard(lineFeed + 1);
        }
        firstLine = buffer.line();
    }

    /** Decides, unless more must be read first. */
    private boolean isSettledBy(InputBuffer buffer) {
        int end = ByteSearch.wholeLinesEnd(buffer.bytes(), 0, buffer.size());
        boolean isPastLimit = buffer.size() > limits.get(Limit.RECORD_SIZE) + ENOUGH_BYTES;
        boolean hasEnough = buffer.atEnd()
                || buffer.hasFailed()
                || text.isLive()
                || buffer.size() >= ENOUGH_BYTES
                || ByteSearch.countLineFeeds(buffer.bytes(), 0, end) >= TableLayout.HEAD_ROWS;
        if (!hasEnough) {
            return false;
        }
        if (!options.formatIsGiven()) {
            Signatures.refuseMarkup(text.name(), buffer.bytes(), buffer.size());
            Signatures.refuseZeroBytes(text.name(), buffer.bytes(), buffer.size());
            Signatures.refuseJson(text.name(), buffer.bytes(), buffer.size());
        }
        Block lines = buffer.peek(end);
        HeadRows head = cut(lines, buffer.atEnd());
        if (!head.rows.isEmpty() && (!text.isLive() || buffer.atEnd() || isPastLimit || !isOnlyComments(head))) {
            dialect = head.dialect;
            takeHeader(head, lines);
            return true;
        }
        if (isPastLimit) {
            throw pastLimit(buffer.line(), Limit.RECORD_SIZE);
        }
        if (buffer.atEnd() && options.headerLine() > 1 && buffer.line() > 1) {
            throw refusal(
                    ErrorCode.INVALID_PROPERTY, options.headerLine(), "is past the last row", "Check HEADER_ROW.");
        }
        return buffer.atEnd();
    }

    private boolean isOnlyComments(HeadRows head) {
        for (TextRow row : head.rows) {
            if (!row.cells().get(0).startsWith("# ")) {
                return false;
            }
        }
        return options.header().isInFile() && options.headerLine() == 0;
    }

    /** Cuts with the likeliest separator that gives the header more than one name. */
    private HeadRows cut(Block lines, boolean isAll) {
        boolean isNamed = source.delimiterIsGiven() || separatorLine != null;
        if (!isNamed && !Delimiters.hasNoOther(lines.bytes(), lines.to(), source.delimiter())) {
            for (byte candidate : Delimiters.likely(lines.bytes(), lines.to(), source.delimiter())) {
                HeadRows head = cut(lines, isAll, candidate);
                if (!head.rows.isEmpty() && head.places.get(headerIndex(head)).cellCount() > 1) {
                    return head;
                }
            }
        }
        return cut(lines, isAll, dialect.delimiter());
    }

    private HeadRows cut(Block lines, boolean isAll, byte delimiter) {
        Boolean trims = options.trims();
        int mostColumns = limits.get(Limit.COLUMNS);
        Trim given = trims != null && trims ? Trim.ALL : Trim.NONE;
        HeadRows head = new HeadRows(lines, isAll, new CsvDialect(delimiter, given), mostColumns);
        if (trims == null && head.arePadded()) {
            return new HeadRows(lines, isAll, new CsvDialect(delimiter, Trim.OUTSIDE_QUOTES), mostColumns);
        }
        return head;
    }

    private int headerIndex(HeadRows head) {
        return options.header().isInFile() ? TableLayout.headerIndex(head.rows, options.headerLine()) : 0;
    }

    private void takeHeader(HeadRows head, Block lines) {
        TableLayout found = options.header().isInFile()
                ? TableLayout.find(text.name(), head.rows, options.headerLine(), options.keepsRows())
                : null;
        int index = 0;
        while (found != null && head.rows.get(index).line() < found.headerLine()) {
            // An open quote may have hidden the header.
            if (head.places.get(index).fault() == CsvScanner.Fault.UNCLOSED_QUOTE) {
                break;
            }
            index++;
        }
        HeadRows.Place place = head.places.get(index);
        firstLine = head.rows.get(index).line();
        if (place.cellCount() > limits.get(Limit.COLUMNS)) {
            throw pastLimit(firstLine, Limit.COLUMNS);
        }
        if (found != null) {
            requireSound(place);
            layout = found;
            headerBytes = Arrays.copyOfRange(lines.bytes(), place.from(), place.to());
            names = names.isEmpty() ? found.header() : names;
        } else if (names.isEmpty()) {
            names = new ArrayList<>();
            while (names.size() < place.cellCount()) {
                names.add("col" + names.size());
            }
        }
    }

    private void requireSound(HeadRows.Place header) {
        if (header.to() - header.from() > limits.get(Limit.RECORD_SIZE)) {
            throw pastLimit(firstLine, Limit.RECORD_SIZE);
        }
        if (header.fault() == CsvScanner.Fault.INVALID_UTF8) {
            throw refusal(
                    ErrorCode.INPUT_UNREADABLE,
                    firstLine,
                    "is not valid " + text.encoding(),
                    "Name the file's encoding with ENCODING, or save it as UTF-8.");
        }
        if (header.fault() != CsvScanner.Fault.NONE) {
            throw refusal(
                    ErrorCode.INPUT_UNREADABLE,
                    firstLine,
                    "has a quoted name that does not end at a '" + Delimiters.describe(dialect.delimiter()) + "'",
                    "Close the quote, name the separator with DELIMITER, or name the header's line with HEADER_ROW.");
        }
    }

    private BraidException pastLimit(long line, Limit limit) {
        return refusal(ErrorCode.LIMIT_EXCEEDED, line, "is past " + limits.describe(limit), Limits.howToRaise(limit));
    }

    private BraidException refusal(ErrorCode code, long line, String problem, String fix) {
        return new BraidException(code, "The header at " + text.name() + ":" + line + " " + problem + ".", fix);
    }
}
