package dev.braid.internal.file;

import dev.braid.connector.Chunk;
import dev.braid.connector.Environment;
import dev.braid.connector.Findings;
import dev.braid.connector.Recovery;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.file.resume.FileVersion;
import dev.braid.internal.file.resume.ReadingSettings;
import dev.braid.internal.file.resume.RecordCount;
import dev.braid.internal.file.resume.TimedPlace;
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

    /** Of each part that has another name than the one before it. */
    private final ConcurrentSkipListMap<Integer, String> partNames = new ConcurrentSkipListMap<>();

    private final FinishedFiles finished;
    private boolean keepsState;
    private TimedPlace resumed = TimedPlace.START;
    private @Nullable Reader started;

    TimedFiles(String name, FileReading reading, Schedule schedule, Environment environment) {
        this.name = name;
        this.reading = reading;
        this.schedule = schedule;
        this.environment = environment;
        this.finished = new FinishedFiles(schedule, environment);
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
        Map.Entry<Integer, String> known = partNames.floorEntry(part);
        return (known == null ? reading.location() : known.getValue()) + ":" + offset;
    }

    @Override
    public SourceReader read(Selection selection) {
        started = new Reader(selection);
        return started;
    }

    /** A file that is read again and again is expected to change, and then no longer has what it had. */
    @Override
    public boolean canReplay() {
        return schedule.disposes() || !schedule.repeats();
    }

    @Override
    public boolean canStartOver() {
        return !schedule.disposes();
    }

    @Override
    public void recover(Recovery recovery) {
        keepsState = true;
        resumed = TimedPlace.restore(ReadingSettings.placeIn(recovery.saved()));
        if (resumed.records() > 0) {
            reading.settings().requireSameRecords(recovery.saved());
        }
        partNames.putAll(resumed.partNames());
        SortedMap<String, Path> files = find();
        resumed.finished().forEach((file, version) -> {
            Path path = files.get(file);
            if (path != null) {
                finished.add(file, path, version);
            }
        });
        if (resumed.records() > 0
                && canReplay()
                && !isAsBegun(files.get(resumed.unread().get(0)))) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "'" + name + "' was part of the way through '"
                            + resumed.unread().get(0)
                            + "', which is not the file that it was when its state was saved.",
                    "Put the input back as it was.");
        }
    }

    @Override
    public byte[] bookmark() {
        return reading.settings().bookmarkOf((started == null ? resumed : started.place()).save());
    }

    @Override
    public void release(byte[] bookmark) {
        finished.release(TimedPlace.restore(ReadingSettings.placeIn(Optional.of(bookmark)))
                .finished());
    }

    private boolean isAsBegun(@Nullable Path file) {
        return file != null && FileVersion.of(file).equals(resumed.begun());
    }

    /** A source that looks again can wait for its files. */
    private SortedMap<String, Path> find() {
        SortedMap<String, Path> files;
        try {
            files = new TreeMap<>(reading.find());
        } catch (BraidException e) {
            if (e.code() == ErrorCode.INPUT_NOT_FOUND && schedule.repeats()) {
                return new TreeMap<>();
            }
            throw e;
        }
        files.values().removeIf(schedule::hasPutAside);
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
        private int part = resumed.part();
        private FileVersion begun = FileVersion.MISSING;
        private RecordCount count;
        private boolean hasLooked = resumed.hasLooked() && !schedule.disposes();
        private boolean lacksFiles;

        Reader(Selection selection) {
            super(environment.commons().timer());
            this.selection = selection;
            this.count = new RecordCount(0, selection.width());
            if (!resumed.unread().isEmpty()) {
                goOnWithPass();
            }
        }

        TimedPlace place() {
            List<String> names = unread.stream().map(Map.Entry::getKey).toList();
            return new TimedPlace(part, partNames, hasLooked, names, begun, count.given(), finished.versions());
        }

        @Override
        @Nullable
        Chunk step() {
            if (isStopping()) {
                return null;
            }
            if (!paced.isEmpty()) {
                pauseFor(schedule.betweenRecords());
                return count.counted(paced.remove());
            }
            if (!unread.isEmpty()) {
                return readOn();
            }
            if (hasLooked && !schedule.repeats()) {
                return null;
            }
            hasLooked = true;
            find().entrySet().stream()
                    .filter(file -> !finished.has(file.getKey()))
                    .forEach(unread::add);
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

        private void goOnWithPass() {
            SortedMap<String, Path> files = find();
            for (String file : resumed.unread()) {
                Path path = files.get(file);
                if (path != null) {
                    unread.add(Map.entry(file, path));
                }
            }
            if (resumed.records() > 0 && isAsBegun(files.get(resumed.unread().get(0)))) {
                count = new RecordCount(resumed.records(), selection.width());
                begun = resumed.begun();
            }
        }

        private void finishFile() {
            Map.Entry<String, Path> file = unread.remove();
            if (!schedule.disposes()) {
                return;
            }
            FileVersion now = FileVersion.of(file.getValue());
            if (!now.equals(begun) && !now.equals(FileVersion.MISSING)) {
                environment.warn(
                        "'" + file.getKey()
                                + "' was written or replaced while it was read, so it is left to be read again from its start.");
            } else if (keepsState) {
                finished.add(file.getKey(), file.getValue(), begun);
            } else {
                schedule.disposeOf(file.getValue(), environment);
            }
        }

        private void comeToNextFile() {
            begun = FileVersion.MISSING;
            count = new RecordCount(0, selection.width());
            pauseIfPassIsOver();
        }

        private Chunk readOn() {
            Map.Entry<String, Path> file = unread.element();
            if (current == null && !Files.exists(file.getValue())) {
                // It was taken away while earlier files were being read.
                unread.remove();
                comeToNextFile();
                return NOTHING;
            }
            SourceReader reader = current != null ? current : open(file);
            Chunk chunk = reader.next();
            if (chunk == null) {
                reader.close();
                current = null;
                finishFile();
                comeToNextFile();
                return NOTHING;
            }
            Chunk inPart = count.unseen(FileRecords.inPart(chunk, part));
            if (schedule.betweenRecords().isZero()) {
                return count.counted(inPart);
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
            if (count.given() == 0) {
                beginPart(file);
            }
            SourceReader reader = source.read(selection);
            current = reader;
            return reader;
        }

        private void beginPart(Map.Entry<String, Path> file) {
            part++;
            begun = FileVersion.of(file.getValue());
            if (partNames.isEmpty() || !partNames.lastEntry().getValue().equals(file.getKey())) {
                partNames.put(part, file.getKey());
            }
            partNames.headMap(part - MOST_NAMES).keySet().removeIf(old -> old < partNames.lastKey());
        }

        /** Where files are taken away, finding none is usual. */
        private void noteWhetherFilesLack() {
            boolean lacks = unread.isEmpty() && !schedule.disposes();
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
