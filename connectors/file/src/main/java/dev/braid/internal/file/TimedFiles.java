package dev.braid.internal.file;

import dev.braid.connector.Chunk;
import dev.braid.connector.Environment;
import dev.braid.connector.Findings;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Files that are read on a {@link Schedule}, as a live input. Each reading of a file is one part. */
final class TimedFiles implements Source {
    /** Reading may go on for ever, so the names of the oldest parts are forgotten. */
    private static final int MOST_NAMES = 10_000;

    private final String name;
    private final FileReading reading;
    private final Schedule schedule;
    private final Environment environment;

    /** The files that were there at first, which tell the columns; nothing if none has come yet. */
    private final Optional<Source> first;

    private final ConcurrentSkipListMap<Integer, String> partNames = new ConcurrentSkipListMap<>();

    TimedFiles(String name, FileReading reading, Schedule schedule, Environment environment) {
        this.name = name;
        this.reading = reading;
        this.schedule = schedule;
        this.environment = environment;
        first = Optional.of(find()).filter(files -> !files.isEmpty()).map(reading::source);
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
        return first.flatMap(Source::columns);
    }

    @Override
    public List<Map<String, @Nullable Object>> sample() {
        return first.map(Source::sample).orElse(List.of());
    }

    @Override
    public Optional<Findings> findings() {
        return first.flatMap(Source::findings);
    }

    @Override
    public List<Path> files() {
        return first.map(Source::files).orElse(List.of());
    }

    @Override
    public String position(int part, long offset) {
        return partNames.getOrDefault(part, reading.location()) + ":" + offset;
    }

    @Override
    public SourceReader read(Selection selection) {
        return new Reader(selection);
    }

    /** A source that looks again can wait for its files. */
    private SortedMap<String, Path> find() {
        SortedMap<String, Path> files;
        try {
            files = reading.find();
        } catch (BraidException e) {
            if (e.code() == ErrorCode.INPUT_NOT_FOUND && schedule.repeats()) {
                return new TreeMap<>();
            }
            throw e;
        }
        if (files.values().stream().anyMatch(FileReading::isStream)) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "'" + reading.location() + "' is not an ordinary file.",
                    "Remove INTERVAL, SENDINTERVAL and ACTIONAFTERREAD.");
        }
        return files;
    }

    private final class Reader extends TimedReader {
        private final Selection selection;
        private final Deque<Map.Entry<String, Path>> unread = new ArrayDeque<>();
        private final Deque<Chunk> paced = new ArrayDeque<>();
        private volatile @Nullable SourceReader current;
        private int part = -1;
        private boolean hasLooked;
        private boolean lacksFiles;

        Reader(Selection selection) {
            super(environment.commons().timer());
            this.selection = selection;
        }

        @Override
        @Nullable
        Chunk step() {
            if (isStopping()) {
                return null;
            }
            if (!paced.isEmpty()) {
                pauseFor(schedule.betweenRecords());
                return paced.remove();
            }
            if (!unread.isEmpty()) {
                return readOn();
            }
            if (hasLooked && !schedule.repeats()) {
                return null;
            }
            hasLooked = true;
            unread.addAll(find().entrySet());
            noteWhetherFilesLack();
            pauseIfPassIsOver();
            return NOTHING;
        }

        @Override
        void release() {
            SourceReader reader = current;
            if (reader != null) {
                reader.close();
            }
        }

        private Chunk readOn() {
            Map.Entry<String, Path> file = unread.element();
            if (current == null && !Files.exists(file.getValue())) {
                // It was taken away while earlier files were being read.
                unread.remove();
                pauseIfPassIsOver();
                return NOTHING;
            }
            SourceReader reader = current != null ? current : open(file);
            Chunk chunk = reader.next();
            if (chunk == null) {
                reader.close();
                current = null;
                schedule.disposeOf(unread.remove().getValue(), environment);
                pauseIfPassIsOver();
                return NOTHING;
            }
            Chunk inPart = FileRecords.inPart(chunk, part);
            if (schedule.betweenRecords().isZero()) {
                return inPart;
            }
            paced.addAll(FileRecords.oneByOne(inPart, selection.width()));
            return NOTHING;
        }

        private SourceReader open(Map.Entry<String, Path> file) {
            Source source = reading.source(new TreeMap<>(Map.ofEntries(file)));
            if (selection.wholeRecord() && source.columns().isPresent()) {
                throw new BraidException(
                        ErrorCode.INPUT_UNREADABLE,
                        "The columns of '" + file.getKey() + "' were not known when the job started.",
                        "Declare the stream's columns, or select them by name.");
            }
            partNames.put(++part, file.getKey());
            partNames.remove(part - MOST_NAMES);
            SourceReader reader = source.read(selection);
            current = reader;
            return reader;
        }

        /** Where files are taken away, finding none is usual. */
        private void noteWhetherFilesLack() {
            boolean lacks = unread.isEmpty() && !schedule.deletes() && schedule.moveTo() == null;
            if (lacks != lacksFiles) {
                lacksFiles = lacks;
                String trouble = "'" + name + "' finds no file at '" + reading.location() + "', and keeps looking.";
                environment.reportTrouble(name, lacks ? trouble : null);
                if (lacks) {
                    environment.warn(trouble);
                }
            }
        }

        private void pauseIfPassIsOver() {
            if (unread.isEmpty() && schedule.repeats()) {
                pauseFor(schedule.betweenPasses());
            }
        }
    }
}
