package dev.braid.internal.file;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.formats.csv.DelimitedLines;
import dev.braid.internal.formats.send.Outgoing;
import dev.braid.internal.formats.send.Transport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes each message to the series of files that its path stands for. */
final class RollingFiles implements Transport {
    /** A template may give any number of paths, but a process may open only so many files. */
    private static final int MOST_OPEN = 128;

    private final RollingSink sink;
    private final boolean servesRule;
    private final DelimitedLines lines;

    /** The one that was written longest ago comes first. */
    private final Map<String, FileSeries> series = new LinkedHashMap<>(16, 0.75f, true);

    private long guardedCells;
    private boolean closed;

    RollingFiles(RollingSink sink, boolean servesRule) {
        this.sink = sink;
        this.servesRule = servesRule;
        lines = new DelimitedLines(sink.style.delimiter(), sink.style.guardsFormulas());
    }

    /** A script's one file is replaced now, even if no row comes, as an ordinary output is. */
    synchronized void start() {
        if (replaces()) {
            seriesAt(sink.location.fixedStart()).open();
        }
    }

    @Override
    public synchronized void send(Outgoing message) {
        if (closed) {
            throw new BraidException(ErrorCode.OUTPUT_UNWRITABLE, sink.style.outputName() + " is closed.", "");
        }
        boolean isRows = sink.rolling.type() == RollingSettings.Type.CSV && !sink.sending.sendsTemplateText();
        List<Map<?, ?>> rows;
        try {
            rows = isRows ? rowsOf(message.payload()) : List.of();
        } catch (ValueException e) {
            message.refuse(e.problem());
            return;
        }
        FileSeries target = openSeriesFor(message);
        if (target == null) {
            return;
        }
        if (isRows) {
            target.writeRows(rows, values -> lines.line(values, cells -> guardedCells += cells));
        } else {
            target.write(message.payload());
        }
        target.endMessage();
    }

    @Override
    public synchronized void flush() {
        series.values().forEach(FileSeries::flush);
    }

    @Override
    public synchronized long nanosUntilFlush() {
        return series.values().stream()
                .mapToLong(FileSeries::nanosUntilRoll)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    @Override
    public synchronized void finish() {
        series.values().forEach(FileSeries::complete);
        sink.style.warnOfGuarded(guardedCells, sink.environment);
    }

    /** A job that is stopped or fails still leaves files that can be read. */
    @Override
    public synchronized void close() {
        closed = true;
        for (FileSeries one : series.values()) {
            try {
                one.complete();
            } catch (BraidException e) {
                sink.environment.warn(String.valueOf(e.getMessage()));
            }
        }
    }

    private boolean replaces() {
        return !servesRule && !sink.rolling.rolls() && sink.location.isFixed();
    }

    /** A path that one row chose, and that cannot be written, fails only that row. */
    private @Nullable FileSeries openSeriesFor(Outgoing message) {
        String location = message.addresses().get(0);
        FileSeries target = seriesAt(location);
        target.rollIfDue();
        try {
            target.open();
            return target;
        } catch (BraidException e) {
            if (sink.location.isFixed()) {
                throw e;
            }
            message.refuse("its file cannot be opened (" + e.getMessage() + ")");
            return null;
        }
    }

    private FileSeries seriesAt(String location) {
        if (!series.containsKey(location) && series.size() == MOST_OPEN) {
            Iterator<FileSeries> stalest = series.values().iterator();
            stalest.next().complete();
            stalest.remove();
        }
        return series.computeIfAbsent(
                location, unused -> new FileSeries(sink, new FileOpener(sink, location, replaces()), servesRule));
    }

    private static List<Map<?, ?>> rowsOf(byte[] json) {
        Object value = JsonText.read(json, 0, json.length);
        List<Map<?, ?>> rows = new ArrayList<>();
        for (Object row : value instanceof List<?> several ? several : Collections.singletonList(value)) {
            if (!(row instanceof Map<?, ?> fields)) {
                throw new ValueException(Values.describe(row) + " is not an object, so it makes no line of CSV");
            }
            rows.add(fields);
        }
        return rows;
    }
}
