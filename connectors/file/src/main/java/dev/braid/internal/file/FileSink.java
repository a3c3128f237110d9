package dev.braid.internal.file;

import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Recovery;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.file.resume.DurableOutput;
import dev.braid.internal.file.resume.FileVersion;
import dev.braid.internal.file.resume.LoggedRows;
import dev.braid.internal.file.resume.LoggedWriter;
import dev.braid.internal.file.resume.Mark;
import dev.braid.internal.file.resume.MarkedWriter;
import dev.braid.internal.file.resume.SavedKind;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.send.SendState;
import dev.braid.internal.formats.write.Destination;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One file, or with no path standard output. */
final class FileSink implements Sink {
    private final @Nullable Path path;
    private final String name;
    private final Spelling spelling;
    private final Environment environment;
    private @Nullable Recovery recovery;
    private Mark kept = Mark.EMPTY;
    private boolean goesOn;

    /**
     * How its rows are written.
     *
     * @param format null for a plug-in's
     * @param style all that must stay the same for more rows to follow those in the file, besides its columns
     */
    record Spelling(FormatPlugin.Writing writing, @Nullable FileFormat format, String style) {}

    FileSink(@Nullable Path path, String name, Spelling spelling, Environment environment) {
        this.path = path;
        this.name = name;
        this.spelling = spelling;
        this.environment = environment;
    }

    @Override
    public List<Path> files() {
        return path == null ? List.of() : List.of(path);
    }

    @Override
    public boolean readsOrigins() {
        return spelling.writing().readsOrigins();
    }

    @Override
    public boolean isReport() {
        return spelling.writing().isReport();
    }

    @Override
    public void recover(Recovery lent) {
        if (SendState.hasUnsentRows(lent)) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "The sink of " + name + " has rows that wait for their batch, and no longer makes batches.",
                    "Undo that change, and drain the job before you make it.");
        }
        recovery = lent;
        StateReader saved = lent.saved().flatMap(SavedKind.OUTPUT::read).orElse(null);
        // Another path is another output. It goes by the spelling, so that a folder can be moved.
        String earlierName = saved == null ? null : saved.readText();
        if (saved == null || !name.equals(earlierName)) {
            checkNothingIsOwed(earlierName, lent);
            checkNewOutput(lent);
            return;
        }
        boolean isSameForm = saved.readText().equals(form(lent.layouts()));
        kept = Mark.restore(saved);
        goesOn = isSameForm;
        if (!isSameForm && kept.length() > 0) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    name + " has rows with other columns, or in another format, than the job now writes.",
                    "Write to a new file.");
        }
        Path marked = isLogged(lent.layouts()) ? LoggedRows.logOf(lent) : path;
        try {
            if (marked != null && !kept.isIn(marked)) {
                throw new BraidException(
                        ErrorCode.STATE_MISMATCH,
                        "'" + marked.getFileName() + "' no longer has the rows that the job wrote to it.",
                        "Put it back as it was, or write to a new file.");
            }
        } catch (IOException e) {
            throw DurableOutput.unwritable(name, e);
        }
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        // A link may have changed since the sink was opened.
        files().forEach(environment::checkAllowed);
        Recovery lent = recovery;
        try {
            if (lent != null && isLogged(layouts)) {
                DurableFiles.createFolder(lent.folder());
                DurableOutput log =
                        new DurableOutput("the state of " + name, LoggedRows.logOf(lent), kept.length(), false);
                return LoggedWriter.of(startAnew(layouts), log, kept.length(), saving(layouts));
            }
            if (lent != null && path != null && !isDevice(path)) {
                DurableOutput file = new DurableOutput(name, path, bytesToKeep(path, lent), isCompressed());
                return new MarkedWriter(spelling.writing().start(file, layouts), file, saving(layouts));
            }
            return startAnew(layouts);
        } catch (IOException e) {
            throw DurableOutput.unwritable(name, e);
        }
    }

    static boolean isDevice(Path path) {
        return (Files.exists(path) && !Files.isRegularFile(path))
                || List.of("/dev/fd", "/dev/stdout", "/dev/stderr").stream().anyMatch(path::startsWith);
    }

    /** A new output would cut away the log of the one before it. */
    private static void checkNothingIsOwed(@Nullable String earlierName, Recovery lent) {
        if (earlierName != null && LoggedRows.areUnwritten(lent)) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "The job was cut short before it wrote its rows to " + earlierName
                            + ", and no longer writes to that path.",
                    "Run it with that path again, and stop it, before you change the path.");
        }
    }

    /** A new output starts empty. In a job that goes on, what the file has may be rows that will not come again. */
    private void checkNewOutput(Recovery lent) {
        if (path == null || isDevice(path)) {
            return;
        }
        if (lent.epoch() > 0 && FileVersion.of(path).size() > 0) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    name + " would be emptied, for this sink was not writing to that path when the state was saved.",
                    "Name the sink and its file as they were, or write to a new file.");
        }
        // Or a crash would leave a file that no checkpoint knows, and the next start would be refused.
        lent.requireFirstCheckpoint();
    }

    private SinkWriter startAnew(List<Layout> layouts) {
        Destination destination = path == null
                ? StreamDestination.borrow(name, environment.standardOutput())
                : StreamDestination.create(name, path);
        return spelling.writing().start(destination, layouts);
    }

    /** Rows past the checkpoint stay if they would not come again, where the format lets whole ones be told. */
    private long bytesToKeep(Path file, Recovery lent) throws IOException {
        boolean keepsLater = goesOn && !lent.replays() && spelling.format() != FileFormat.JSON && !isCompressed();
        return keepsLater ? kept.endOfWholeLines(file) : kept.length();
    }

    /** Whether nothing of use is in the file until the last row is known. */
    private boolean isLogged(List<Layout> layouts) {
        FileFormat format = spelling.format();
        return format == null || (format.isDelimited() && !layouts.stream().allMatch(Layout.Columns.class::isInstance));
    }

    private Function<Mark, byte[]> saving(List<Layout> layouts) {
        return mark -> SavedKind.OUTPUT.write(out -> {
            out.writeText(name);
            out.writeText(form(layouts));
            mark.save(out);
        });
    }

    /** Each line of JSON names its own fields, so those may change. */
    private String form(List<Layout> layouts) {
        boolean isJson = spelling.format() == FileFormat.JSON || spelling.format() == FileFormat.JSON_LINES;
        List<Object> columns = layouts.stream()
                .<Object>map(layout -> layout instanceof Layout.Columns known ? known.names() : "*")
                .toList();
        return spelling.style() + (isJson ? "" : columns);
    }

    private boolean isCompressed() {
        return path != null && FileFormat.isCompressed(path.toString());
    }
}
