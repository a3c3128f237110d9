package dev.braid.internal.file;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.Records;
import dev.braid.row.RowBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A file that is read as it grows, and then whichever file takes its name. Each of those is one part. */
final class FollowedFile implements Source {
    private final String name;
    private final Path path;
    private final Function<Input, Records> format;
    private final Records first;
    private volatile GrowingFile current;
    private volatile boolean stopping;

    FollowedFile(String name, Path path, Function<Input, Records> format) {
        this.name = name;
        this.path = path;
        this.format = format;
        this.current = open(name, path);
        this.first = format.apply(new StreamInput(name, current, true));
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public boolean canBeReadAgain() {
        return false;
    }

    @Override
    public Optional<List<String>> columns() {
        return first.columns();
    }

    @Override
    public List<Map<String, @Nullable Object>> sample() {
        return first.sample();
    }

    @Override
    public List<Path> files() {
        return List.of(path);
    }

    @Override
    public String position(int part, long offset) {
        return name + ":" + offset;
    }

    @Override
    public SourceReader read(Selection selection) {
        return new Reader(selection);
    }

    private static GrowingFile open(String name, Path path) {
        try {
            return new GrowingFile(path);
        } catch (IOException e) {
            throw new BraidException(
                            ErrorCode.INPUT_UNREADABLE,
                            "'" + name + "' cannot be followed: " + e.getMessage() + ".",
                            "Check that it is there, and its permissions.")
                    .causedBy(e);
        }
    }

    private final class Reader implements SourceReader {
        private final Selection selection;
        private volatile SourceReader records;
        private int part;

        Reader(Selection selection) {
            this.selection = selection;
            this.records = first.read(0, selection);
        }

        @Override
        public @Nullable Chunk next() {
            Chunk chunk = records.next();
            while (chunk == null && !stopping) {
                goToSuccessor();
                chunk = records.next();
            }
            Chunk found = chunk;
            int ownPart = part;
            return found == null ? null : sink -> found.decode(new InPart(sink, ownPart));
        }

        private void goToSuccessor() {
            records.close();
            current = open(name, path);
            if (stopping) {
                current.stop();
            }
            part++;
            records = format.apply(new StreamInput(name, current, true)).read(0, selection);
        }

        @Override
        public boolean drain() {
            stopping = true;
            current.stop();
            return true;
        }

        @Override
        public void close() {
            stopping = true;
            current.stop();
            records.close();
        }
    }

    /** Lines are counted from 1 in each file, so only the part keeps a later file's records after an earlier one's. */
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
