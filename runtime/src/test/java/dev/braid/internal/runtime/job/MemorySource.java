package dev.braid.internal.runtime.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.PlanBuilder;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/** Records from a list. A live one gives each chunk only once the test has released it. */
final class MemorySource implements Source {
    /** A record, or if it has no fields a line that cannot be read. */
    record Line(Map<String, Object> fields, String text) {
        static Line of(Fact fact) {
            Map<String, Object> fields = new LinkedHashMap<>();
            for (int slot = 0; slot < Fact.WIDTH; slot++) {
                fields.put(PlanBuilder.FIELDS.get(slot), fact.cell(slot));
            }
            return new Line(fields, "raw " + fact.cell(Fact.ID));
        }

        static Line of(String id, Object time, Object value) {
            return of(new Fact(Row.NO_TIME, false, Arrays.asList(id, "k", value, time)));
        }

        static Line broken(String text) {
            return new Line(null, text);
        }

        void decode(long offset, Selection selection, RecordSink records) {
            if (fields == null) {
                records.malformed(0, offset, text, "it is broken");
                return;
            }
            RowBuilder row = records.begin(0, offset);
            for (Selection.Field field : selection.fields()) {
                if (fields.containsKey(field.name())) {
                    row.addValue(fields.get(field.name()));
                } else {
                    row.addMissing();
                }
            }
            byte[] raw = text.getBytes(UTF_8);
            records.commit(raw, 0, raw.length);
        }
    }

    final Semaphore released = new Semaphore(0);
    volatile int openReaders;
    volatile boolean listening = true;
    boolean live;
    boolean canBeReadAgain = true;
    int chunkSize = 2;
    Runnable atEnd = () -> {};
    Runnable whileDecoding = () -> {};
    private final String name;
    private final List<Line> lines;

    MemorySource(String name, List<Line> lines) {
        this.name = name;
        this.lines = lines;
    }

    @Override
    public boolean isLive() {
        return live;
    }

    @Override
    public boolean isListening() {
        return listening;
    }

    @Override
    public boolean canBeReadAgain() {
        return canBeReadAgain && !live;
    }

    @Override
    public List<Map<String, Object>> sample() {
        return lines.stream().map(Line::fields).filter(Objects::nonNull).toList();
    }

    @Override
    public String position(int part, long offset) {
        return name + ":" + offset;
    }

    @Override
    public synchronized SourceReader read(Selection selection) {
        openReaders++;
        return new Reader(selection);
    }

    private synchronized void readerClosed() {
        openReaders--;
    }

    private final class Reader implements SourceReader {
        private final Selection selection;
        private int next;

        Reader(Selection selection) {
            this.selection = selection;
        }

        @Override
        public Chunk next() {
            if (live) {
                released.acquireUninterruptibly();
            }
            if (next == lines.size()) {
                atEnd.run();
                return null;
            }
            int from = next;
            int to = Math.min(lines.size(), from + chunkSize);
            next = to;
            return records -> IntStream.range(from, to).forEach(index -> decode(index, records));
        }

        private void decode(int index, RecordSink records) {
            whileDecoding.run();
            lines.get(index).decode(index + 1L, selection, records);
        }

        @Override
        public void close() {
            readerClosed();
        }
    }
}
