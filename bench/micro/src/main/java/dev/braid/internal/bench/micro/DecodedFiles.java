package dev.braid.internal.bench.micro;

import dev.braid.connector.Chunk;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import dev.braid.connector.SourceReader;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stands in for the file connector, and decodes each file only for the first job that reads it. */
final class DecodedFiles implements SourceConnector {
    private static final byte[] NO_TEXT = new byte[0];

    private final Map<Path, Source> sources = new HashMap<>();

    @Override
    public String type() {
        return "file";
    }

    @Override
    public List<String> properties() {
        return List.of("DATASOURCE");
    }

    @Override
    public Source open(Endpoint endpoint, Environment environment) {
        return sources.computeIfAbsent(
                endpoint.baseFolder().resolve(endpoint.property("DATASOURCE").orElseThrow()),
                file -> new Decoded(Surroundings.open(file)));
    }

    private static final class Decoded implements Source {
        private final Source file;
        private final Map<Selection, List<RowBuffer>> batches = new HashMap<>();
        private final List<Map<String, @Nullable Object>> sample;

        Decoded(Source file) {
            this.file = file;
            this.sample = file.sample();
        }

        @Override
        public boolean isLive() {
            return false;
        }

        @Override
        public Optional<List<String>> columns() {
            return file.columns();
        }

        @Override
        public List<Map<String, @Nullable Object>> sample() {
            return sample;
        }

        @Override
        public String position(int part, long offset) {
            return file.position(part, offset);
        }

        @Override
        public SourceReader read(Selection selection) {
            return new Replay(batches.computeIfAbsent(selection, wanted -> Decoding.inBatches(file, wanted))
                    .iterator());
        }
    }

    private static final class Replay implements SourceReader {
        private final Iterator<RowBuffer> batches;
        private long bytesGiven;

        Replay(Iterator<RowBuffer> batches) {
            this.batches = batches;
        }

        @Override
        public @Nullable Chunk next() {
            if (!batches.hasNext()) {
                return null;
            }
            RowBuffer batch = batches.next();
            long start = bytesGiven;
            bytesGiven += batch.sizeInBytes();
            return records -> copy(batch, start, records);
        }

        @Override
        public void close() {}

        /** A row's place among the bytes serves as its line, which only has to go up. */
        private static void copy(RowBuffer batch, long start, RecordSink records) {
            for (Row row : batch) {
                records.begin(0, start + row.offset()).addCells(row, row.width());
                records.commit(NO_TEXT, 0, 0);
            }
        }
    }
}
