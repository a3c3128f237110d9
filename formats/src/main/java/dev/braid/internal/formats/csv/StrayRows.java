package dev.braid.internal.formats.csv;

import dev.braid.connector.Environment;
import dev.braid.connector.SkippedRow;
import dev.braid.internal.formats.layout.SkippedRows;
import dev.braid.internal.formats.text.Utf8;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Knows the comments and repeated headers among one input's records, and reports oddities. Any thread may use it. */
final class StrayRows {
    private static final int MOST_NAMED = 10;

    private final String file;
    private final byte[] header;
    private final int width;
    private final boolean isActive;
    private final boolean hasComments;
    private final @Nullable Environment environment;
    private final AtomicInteger named = new AtomicInteger();
    private final AtomicBoolean hasMended = new AtomicBoolean();
    private final AtomicBoolean isContradicted = new AtomicBoolean();

    /** With no environment, as in a pass that only looks, nothing is reported. */
    StrayRows(CsvHead head, @Nullable Environment environment) {
        this.environment = environment;
        file = head.text().name();
        header = head.headerBytes();
        width = head.names().size();
        boolean anyComment = false;
        for (SkippedRow row : head.skipped()) {
            anyComment |= row.text().startsWith("#");
        }
        hasComments = anyComment;
        // In a list of words, any line may be a record.
        isActive = head.hasExtraRows() && width > 1;
    }

    /** Whether the row is not a record. */
    boolean takes(CsvScanner row) {
        if (!isActive || !((row.startsAsComment() && (hasComments || row.cellCount() != width)) || row.is(header))) {
            return false;
        }
        if (environment != null && named.get() <= MOST_NAMED) {
            report(row, environment);
        }
        return true;
    }

    /** Says that a row was read as Windows-1252 in an input that began as UTF-8. */
    void mended() {
        if (environment != null && !hasMended.getAndSet(true)) {
            environment.notice(file + " has bytes that are not UTF-8, which are read as Windows-1252.");
        }
    }

    /** Says that a cell has the other date order or decimal mark than the one that its column is read with. */
    void contradicted(CsvScanner row, int cell, boolean isDate) {
        if (environment != null && !isContradicted.getAndSet(true)) {
            environment.warn(file + ":" + row.line() + ": '" + Utf8.excerpt(row.bytes(), row.start(cell), row.end(cell))
                    + "' stays as typed, since its column is read with the other "
                    + (isDate ? "order of day and month" : "decimal mark") + ". Cells near it that fit either way may"
                    + " be misread. Make each spelling a source of its own.");
        }
    }

    private void report(CsvScanner row, Environment user) {
        if (named.getAndIncrement() < MOST_NAMED) {
            SkippedRow.Kind kind = row.is(header) ? SkippedRow.Kind.SECOND_HEADER : SkippedRow.Kind.COMMENT;
            SkippedRows.report(row.asText().skipped(file, kind), user);
        } else {
            user.warn(file + " has more comments or repeated headers than are named here, and all are left out. If they"
                    + " are records, set EXTRA_ROWS=\"keep\".");
        }
    }
}
