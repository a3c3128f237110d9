package dev.braid.internal.file;

import static java.util.Objects.requireNonNullElse;

import dev.braid.error.BraidException;
import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.file.resume.Appenders;
import dev.braid.internal.file.resume.DurableOutput;
import dev.braid.internal.file.resume.SavedSeries;
import dev.braid.internal.file.resume.UndoLog;
import dev.braid.internal.formats.write.Destination;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens the files of one path in turn. It empties none, unless it is the first and stands for a script's whole output. */
final class FileOpener {
    /**
     * What the sink's job asks of its files.
     *
     * @param replaces whether the first file is emptied
     * @param syncs whether the job takes checkpoints
     * @param undo null unless rows that follow a checkpoint come again after a crash
     */
    record Terms(boolean replaces, boolean syncs, @Nullable UndoLog undo) {}

    private final RollingSink sink;
    private final String location;
    private final Terms terms;
    private boolean isAtFirstFile = true;
    private int number;
    private Runnable whenLeft = () -> {};

    FileOpener(RollingSink sink, String location, Terms terms) {
        this.sink = sink;
        this.location = location;
        this.terms = terms;
    }

    Destination next(Instant now) {
        if (sink.isStandardOutput()) {
            return StreamDestination.borrow("standard output", sink.environment.standardOutput());
        }
        Path path = Properties.resolve(sink.baseFolder, location).toAbsolutePath();
        sink.environment.checkAllowed(path);
        try {
            Path folder = requireNonNullElse(path.getParent(), path);
            if (!Files.isDirectory(folder)) {
                sink.environment.checkAllowed(folder);
                DurableFiles.createFolder(folder);
            }
            if (isAtFirstFile && terms.replaces()) {
                return open(path, false);
            }
            return isAtFirstFile && sink.rolling.canAppend() ? append(path) : open(create(path, now), true);
        } catch (IOException e) {
            throw StreamDestination.unwritable(name(), e);
        }
    }

    /** Goes on in a file that stands where a checkpoint left it. */
    Destination reopen(Path file) {
        try {
            return isAtFirstFile && sink.rolling.canAppend() ? append(file) : open(file, true);
        } catch (IOException e) {
            throw StreamDestination.unwritable(name(), e);
        }
    }

    /** Says that the file has been closed. */
    void leave() {
        isAtFirstFile = false;
        Runnable leaving = whenLeft;
        whenLeft = () -> {};
        leaving.run();
    }

    SavedSeries saved(List<String> columns) {
        return new SavedSeries(location, columns, isAtFirstFile, number, null);
    }

    void restore(SavedSeries saved) {
        isAtFirstFile = saved.isAtFirstFile();
        number = saved.number();
    }

    private String name() {
        return "'" + location + "'";
    }

    private Destination open(Path file, boolean keepsContents) throws IOException {
        if (terms.syncs() && !FileSink.isDevice(file)) {
            return new DurableOutput(name(), file, keepsContents ? Long.MAX_VALUE : 0, sink.rolling.compresses());
        }
        return StreamDestination.own(
                name(), new FileOutputStream(file.toFile(), keepsContents), sink.rolling.compresses());
    }

    private Path create(Path path, Instant now) throws IOException {
        if (sink.rolling.naming() != RollingSettings.Naming.NONE) {
            number = 0;
        }
        while (true) {
            Path candidate =
                    path.resolveSibling(sink.rolling.fileName(String.valueOf(path.getFileName()), now, number++));
            sink.environment.checkAllowed(candidate);
            if (!Files.exists(candidate, LinkOption.NOFOLLOW_LINKS) && createsFirst(candidate)) {
                return candidate;
            }
        }
    }

    /** Creating is atomic, so no other writer has the same name. */
    private boolean createsFirst(Path file) throws IOException {
        UndoLog undo = terms.undo();
        if (undo != null) {
            undo.beforeCreating(file);
        }
        try {
            Files.createFile(file);
            return true;
        } catch (FileAlreadyExistsException takenMeanwhile) {
            if (undo != null) {
                undo.share(file);
            }
            return false;
        }
    }

    private Destination append(Path path) throws IOException {
        UndoLog undo = FileSink.isDevice(path) ? null : terms.undo();
        if (undo != null) {
            undo.beforeAppending(path);
        }
        Runnable parting = Appenders.of(sink.environment.commons()).join(path, () -> noteSharing(path, undo));
        whenLeft = () -> {
            try {
                if (undo != null) {
                    undo.afterAppending(path);
                }
            } finally {
                parting.run();
            }
        };
        try {
            if (endsInMidLine(path)) {
                Files.write(path, new byte[] {'\n'}, StandardOpenOption.APPEND);
            }
            return open(path, true);
        } catch (IOException | BraidException e) {
            parting.run();
            throw e;
        }
    }

    private void noteSharing(Path path, @Nullable UndoLog undo) {
        if (undo != null && !undo.isShared(path)) {
            undo.share(path);
            sink.environment.warn(name()
                    + " is also written by another output, so a crash may repeat rows in it. Give each its own file.");
        }
    }

    private static boolean endsInMidLine(Path path) throws IOException {
        if (!Files.isRegularFile(path) || Files.size(path) == 0) {
            return false;
        }
        try (FileChannel earlier = FileChannel.open(path)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            return earlier.read(last, earlier.size() - 1) == 1 && last.get(0) != '\n';
        }
    }
}
