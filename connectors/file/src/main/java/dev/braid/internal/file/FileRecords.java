package dev.braid.internal.file;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.internal.file.resume.Rerouted;
import dev.braid.internal.formats.read.Records;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes to the records that a format has decoded, for what only the file connector knows. */
final class FileRecords {
    static final List<String> METADATA = List.of("file");

    private FileRecords() {}

    /** Reads an input, with its name in each cell that asks for metadata. */
    static SourceReader read(Records records, int part, Selection selection, String fileName) {
        List<Selection.Field> own = selection.fields().stream()
                .filter(field -> field.reading() != Selection.Reading.METADATA)
                .toList();
        if (own.size() == selection.fields().size()) {
            return records.read(part, selection);
        }
        Selection decoded = new Selection(own, selection.wholeRecord());
        SourceReader reader = records.read(part, decoded);
        return new SourceReader() {
            @Override
            public @Nullable Chunk next() {
                Chunk chunk = reader.next();
                return chunk == null
                        ? null
                        : new Rerouted(chunk, sink -> new Copying(decoded.width()) {
                            @Override
                            void take(int ownPart, long offset, Row row, byte[] raw, int from, int to) {
                                addWithName(row, selection, fileName, sink.begin(ownPart, offset));
                                sink.commit(raw, from, to);
                            }

                            @Override
                            public void malformed(int ownPart, long offset, String rawText, String detail) {
                                sink.malformed(ownPart, offset, rawText, detail);
                            }
                        });
            }

            @Override
            public double shareRead() {
                return reader.shareRead();
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }

    /** Lines are counted from 1 in each file, so only the part keeps a later file's records after an earlier one's. */
    static Chunk inPart(Chunk chunk, int part) {
        return new Rerouted(chunk, sink -> new InPart(sink, part));
    }

    /** Decodes a chunk now, and gives a chunk for each of its records. */
    static List<Chunk> oneByOne(Chunk chunk, int width) {
        List<Chunk> singles = new ArrayList<>();
        chunk.decode(new Copying(width) {
            @Override
            void take(int part, long offset, Row lent, byte[] raw, int from, int to) {
                Row row = lent.copy();
                byte[] text = Arrays.copyOfRange(raw, from, to);
                singles.add(sink -> {
                    sink.begin(part, offset).addCells(row, width);
                    sink.commit(text, 0, text.length);
                });
            }

            @Override
            public void malformed(int part, long offset, String rawText, String detail) {
                singles.add(sink -> sink.malformed(part, offset, rawText, detail));
            }
        });
        return singles;
    }

    private static void addWithName(Row decoded, Selection selection, String fileName, RowBuilder out) {
        int next = 0;
        for (Selection.Field field : selection.fields()) {
            if (field.reading() == Selection.Reading.METADATA) {
                out.addValue(fileName);
            } else {
                out.addCell(decoded, next++);
            }
        }
        if (selection.wholeRecord()) {
            out.addCell(decoded, next);
        }
    }

    /** Builds each record as a row of its own. */
    private abstract static class Copying implements RecordSink {
        private final RowBuilder builder = new RowBuilder();
        private final int width;
        private int recordPart;
        private long recordOffset;

        Copying(int width) {
            this.width = width;
        }

        /** The row and the raw bytes are lent. */
        abstract void take(int part, long offset, Row row, byte[] raw, int from, int to);

        @Override
        public RowBuilder begin(int part, long offset) {
            recordPart = part;
            recordOffset = offset;
            builder.restart(width, Row.NO_TIME, false);
            return builder;
        }

        @Override
        public void commit(byte[] raw, int from, int to) {
            take(recordPart, recordOffset, builder.finish(), raw, from, to);
        }
    }

    private record InPart(RecordSink sink, int part) implements RecordSink {
        @Override
        public RowBuilder begin(int unused, long offset) {
            return sink.begin(part, offset);
        }

        @Override
        public void commit(byte[] raw, int from, int to) {
            sink.commit(raw, from, to);
        }

        @Override
        public void malformed(int unused, long offset, String rawText, String detail) {
            sink.malformed(part, offset, rawText, detail);
        }
    }
}
