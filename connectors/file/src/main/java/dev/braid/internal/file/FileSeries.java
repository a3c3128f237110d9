package dev.braid.internal.file;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.file.resume.DurableOutput;
import dev.braid.internal.file.resume.Mark;
import dev.braid.internal.file.resume.SavedSeries;
import dev.braid.internal.file.resume.UndoLog;
import dev.braid.internal.formats.write.Destination;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that one path gives in turn, of which at most one is open. For one thread at a time. */
final class FileSeries {
    private static final int BUFFER_BYTES = 64 << 10;

    private final RollingSettings rolling;
    private final Clock clock;
    private final FileOpener opener;
    private final boolean servesRule;
    private final Set<String> columns = new LinkedHashSet<>();

    /** It is emptied only between messages, so that two rules which append to one file do not mix their lines. */
    private final ByteOutput buffer = new ByteOutput(256);

    private @Nullable Destination file;
    private Instant openedAt = Instant.EPOCH;
    private long messages;
    private long bytes;

    FileSeries(RollingSink sink, FileOpener opener, boolean servesRule) {
        this.rolling = sink.rolling;
        this.clock = sink.environment.clock();
        this.opener = opener;
        this.servesRule = servesRule;
    }

    /** Begins the next file, unless one is open. */
    void open() {
        if (file == null) {
            openedAt = clock.instant();
            file = opener.next(openedAt);
            messages = 0;
            bytes = 0;
        }
    }

    /** Writes one line, one element of the array, or one message after its length. */
    void write(byte[] text) {
        int before = buffer.size();
        if (rolling.type() == RollingSettings.Type.JSON) {
            buffer.writeUtf8(bytes == 0 ? "[\n" : ",\n");
            buffer.write(text);
        } else if (rolling.type() == RollingSettings.Type.PROTOBUF) {
            int length = text.length;
            for (; length >= 0x80; length >>>= 7) {
                buffer.write(length | 0x80);
            }
            buffer.write(length);
            buffer.write(text);
        } else {
            buffer.write(text);
            if (text.length == 0 || text[text.length - 1] != '\n') {
                buffer.write('\n');
            }
        }
        bytes += buffer.size() - before;
    }

    /** A new field becomes the last column. A header cannot grow, so under one it also begins a new file. */
    void writeRows(List<Map<?, ?>> rows, Function<Collection<?>, byte[]> line) {
        Set<String> fields = servesRule ? new TreeSet<>() : new LinkedHashSet<>();
        rows.forEach(row -> row.keySet().forEach(field -> fields.add(String.valueOf(field))));
        if (columns.addAll(fields) && rolling.writesHeader() && bytes > 0) {
            complete();
            open();
        }
        if (columns.isEmpty()) {
            return;
        }
        if (rolling.writesHeader() && bytes == 0) {
            write(line.apply(columns));
        }
        for (Map<?, ?> row : rows) {
            write(line.apply(columns.stream().map(row::get).toList()));
        }
    }

    void endMessage() {
        if (rolling.isFull(++messages, bytes, servesRule)) {
            complete();
        } else if (buffer.size() >= BUFFER_BYTES) {
            emptyBuffer(requireNonNull(file));
        }
    }

    void flush() {
        rollIfDue();
        if (file != null) {
            emptyBuffer(file);
            file.flush();
        }
    }

    void rollIfDue() {
        if (nanosUntilRoll() == 0) {
            complete();
        }
    }

    long nanosUntilRoll() {
        if (file == null || rolling.interval().isZero()) {
            return Long.MAX_VALUE;
        }
        return Math.max(
                0,
                Duration.between(clock.instant(), openedAt.plus(rolling.interval()))
                        .toNanos());
    }

    /** Ends the open file, if any. The next is begun only when there is something to write. */
    void complete() {
        Destination ending = file;
        if (ending == null) {
            return;
        }
        file = null;
        try {
            if (rolling.type() == RollingSettings.Type.JSON) {
                buffer.writeUtf8(bytes == 0 ? "[]\n" : "\n]\n");
            }
            emptyBuffer(ending);
            ending.finish();
        } finally {
            ending.close();
            opener.leave();
        }
    }

    /** Notes where it stands, after a flush. What it gives makes that durable, on any thread. */
    Supplier<SavedSeries> mark(@Nullable UndoLog undo) {
        SavedSeries series = opener.saved(List.copyOf(columns));
        if (!(file instanceof DurableOutput output)) {
            return () -> series;
        }
        Supplier<Mark> mark = output.mark();
        String name = undo == null || undo.isShared(output.path()) ? null : undo.nameOf(output.path());
        Instant since = openedAt;
        long messagesThen = messages;
        long bytesThen = bytes;
        return () -> {
            Mark reached = mark.get();
            return name == null
                    ? series
                    : series.with(new SavedSeries.Open(name, reached, since, messagesThen, bytesThen));
        };
    }

    /** The path is that of the saved open file, if it can be gone on with. */
    void restore(SavedSeries saved, @Nullable Path reopened) {
        opener.restore(saved);
        columns.addAll(saved.columns());
        SavedSeries.Open open = saved.open();
        if (open != null && reopened != null) {
            file = opener.reopen(reopened);
            openedAt = open.openedAt();
            messages = open.messages();
            bytes = open.bytes();
        }
    }

    private void emptyBuffer(Destination target) {
        int size = buffer.size();
        // First, so that a write which fails part of the way is not repeated on closing.
        buffer.truncate(0);
        if (size > 0) {
            target.write(buffer.array(), 0, size);
        }
    }
}
