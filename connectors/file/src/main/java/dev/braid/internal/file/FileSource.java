package dev.braid.internal.file;

import dev.braid.connector.Chunk;
import dev.braid.connector.Findings;
import dev.braid.connector.Recovery;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.file.resume.InputFiles;
import dev.braid.internal.file.resume.ReadingSettings;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.Records;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Some inputs, read one after another as a single lane. */
final class FileSource implements Source {
    private final String name;
    private final ReadingSettings settings;
    private final List<Input> inputs;
    private final List<Path> files;
    private final Records records;
    private final AtomicLong bytesOfEndedParts = new AtomicLong();
    private volatile LongSupplier bytesOfOpenPart = () -> 0;

    private @Nullable InputFiles noted;

    FileSource(String name, ReadingSettings settings, List<Input> inputs, List<Path> files, Records records) {
        this.name = name;
        this.settings = settings;
        this.inputs = List.copyOf(inputs);
        this.files = List.copyOf(files);
        this.records = records;
    }

    @Override
    public boolean isLive() {
        return inputs.get(0).isLive();
    }

    /** A stream is always a source's only input, since folders and patterns find regular files alone. */
    @Override
    public boolean canBeReadAgain() {
        return inputs.get(0) instanceof FileInput;
    }

    @Override
    public List<String> metadata() {
        return FileRecords.METADATA;
    }

    @Override
    public Optional<List<String>> columns() {
        return records.columns();
    }

    @Override
    public List<Map<String, @Nullable Object>> sample() {
        return records.sample();
    }

    @Override
    public Optional<Findings> findings() {
        return records.findings();
    }

    @Override
    public long sizeInBytes() {
        return canBeReadAgain()
                ? files.stream().mapToLong(file -> file.toFile().length()).sum()
                : -1;
    }

    @Override
    public long bytesRead() {
        return bytesOfEndedParts.get() + bytesOfOpenPart.getAsLong();
    }

    @Override
    public List<Path> files() {
        return files;
    }

    @Override
    public String position(int part, long offset) {
        // A held row may be from an earlier copy of a table, which had more files.
        return (part < inputs.size() ? inputs.get(part).name() : name) + ":" + offset;
    }

    @Override
    public SourceReader read(Selection selection) {
        return new PartsReader(selection);
    }

    @Override
    public void recover(Recovery recovery) {
        if (canBeReadAgain()) {
            settings.requireSameValues(recovery.saved());
            noted = new InputFiles(name, files, ReadingSettings.placeIn(recovery.saved()));
        } else if (!isLive()) {
            throw new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + name + "' is a pipe, so a job that was stopped could not find its place in it.",
                    "Save it to a file first, or keep no state.");
        }
    }

    @Override
    public byte[] bookmark() {
        return noted == null ? new byte[0] : settings.bookmarkOf(noted.bookmark());
    }

    /** A format that opens its files by itself says how far it has come. */
    private void startCounting(Input input, SourceReader reader) {
        if (input instanceof FileInput file) {
            long size = file.path().toFile().length();
            bytesOfOpenPart = () -> Math.max(file.bytesRead().get(), (long) (size * reader.shareRead()));
        }
    }

    private void stopCounting(Input input) {
        if (input instanceof FileInput file) {
            bytesOfOpenPart = () -> 0;
            file.bytesRead().set(0);
            bytesOfEndedParts.addAndGet(file.path().toFile().length());
        }
    }

    /** Keeps one input open at a time. */
    private final class PartsReader implements SourceReader {
        private final Selection selection;
        private int nextPart;
        private volatile @Nullable SourceReader current;
        private volatile boolean closed;

        PartsReader(Selection selection) {
            this.selection = selection;
        }

        @Override
        public @Nullable Chunk next() {
            while (!closed) {
                SourceReader reader = current;
                if (reader != null) {
                    Chunk chunk = reader.next();
                    if (chunk != null) {
                        return chunk;
                    }
                    reader.close();
                    current = null;
                    stopCounting(inputs.get(nextPart - 1));
                }
                if (nextPart == inputs.size()) {
                    return null;
                }
                SourceReader opened = FileRecords.read(
                        records, nextPart, selection, inputs.get(nextPart).name());
                current = opened;
                startCounting(inputs.get(nextPart), opened);
                nextPart++;
            }
            // Another thread may have closed this reader just before it opened an input.
            close();
            return null;
        }

        @Override
        public void close() {
            closed = true;
            SourceReader reader = current;
            if (reader != null) {
                reader.close();
            }
        }
    }
}
