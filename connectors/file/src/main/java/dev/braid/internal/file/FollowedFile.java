package dev.braid.internal.file;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Chunk;
import dev.braid.connector.Environment;
import dev.braid.connector.Findings;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.Records;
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
    private final Environment environment;
    private final Function<Input, Records> format;
    private final Records first;
    private volatile GrowingFile current;

    FollowedFile(String name, Path path, Environment environment, Function<Input, Records> format) {
        this.name = name;
        this.path = path;
        this.format = format;
        this.environment = environment;
        this.current = open();
        this.first = format.apply(new StreamInput(name, current, true));
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public List<String> metadata() {
        return FileRecords.METADATA;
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
    public Optional<Findings> findings() {
        return first.findings();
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

    private GrowingFile open() {
        environment.checkAllowed(path);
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

    private final class Reader extends TimedReader {
        private final Selection selection;

        /** Null from when a successor is opened until its header has come. */
        private volatile @Nullable SourceReader records;

        private @Nullable Input successor;
        private int part;

        Reader(Selection selection) {
            super(environment.commons().timer());
            this.selection = selection;
            this.records = FileRecords.read(first, 0, selection, name);
            current.stopWaiting();
        }

        @Override
        @Nullable
        Chunk step() {
            try {
                SourceReader reader = records;
                if (reader == null) {
                    reader = FileRecords.read(format.apply(requireNonNull(successor)), 0, selection, name);
                    records = reader;
                }
                Chunk chunk = reader.next();
                if (chunk != null) {
                    return FileRecords.inPart(chunk, part);
                }
                if (isStopping()) {
                    return null;
                }
                reader.close();
                goToSuccessor();
            } catch (GrowingFile.NothingYet e) {
                pauseUntil(current::hasChanged, GrowingFile.POLL_INTERVAL);
            }
            return NOTHING;
        }

        private void goToSuccessor() {
            records = null;
            current = open();
            current.stopWaiting();
            if (isStopping()) {
                current.stop();
            }
            part++;
            successor = new StreamInput(name, current, true);
        }

        @Override
        public boolean drain() {
            super.drain();
            current.stop();
            return true;
        }

        @Override
        void release() {
            try {
                current.close();
            } catch (IOException ignored) {
                // Nothing was written, so nothing can be lost.
            }
        }
    }
}
