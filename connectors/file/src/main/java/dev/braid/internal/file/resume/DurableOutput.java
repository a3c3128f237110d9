package dev.braid.internal.file.resume;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.formats.write.Destination;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** An output file that can be cut back to where it stood at a checkpoint, and go on from there. */
public final class DurableOutput implements Destination {
    static final String WAY_OUT =
            "Make room or mend the fault, and start the job again. It goes on from its last checkpoint.";

    /** A checkpoint waits for the disk, so a busy file is synced ahead of it each time that it has grown by this much. */
    private static final long SYNC_AHEAD_BYTES = 8 << 20;

    private final String name;
    private final Path path;
    private final FileChannel file;
    private final OutputStream plain;
    private final boolean compresses;
    private final boolean isContinued;

    /** A compressed file is a run of gzip members, since only the end of one is a place to cut. */
    private @Nullable OutputStream member;

    private boolean isDirty = true;
    private boolean isFinished;
    private long bytesSinceSync;
    private volatile boolean isSyncingAhead;

    /** The system reports a lost write once only, so no later sync may count. */
    private @Nullable IOException failedSync;

    private volatile Mark secured = Mark.EMPTY;

    /** Opens or creates the file, and keeps so many bytes of it; with {@code Long.MAX_VALUE}, all. */
    public DurableOutput(String name, Path path, long keptBytes, boolean compresses) {
        this.name = name;
        this.path = path;
        this.compresses = compresses;
        try {
            try (FileChannel cut = FileChannel.open(path, CREATE, WRITE)) {
                this.isContinued = cut.truncate(keptBytes).size() > 0;
            }
            DurableFiles.syncName(path);
            this.file = FileChannel.open(path, WRITE, APPEND);
        } catch (IOException e) {
            throw unwritable(name, e);
        }
        this.plain = Channels.newOutputStream(file);
    }

    public static BraidException unwritable(String name, IOException cause) {
        return new BraidException(
                        ErrorCode.OUTPUT_UNWRITABLE,
                        "Writing to " + name + " failed: " + cause.getMessage() + ".",
                        WAY_OUT)
                .causedBy(cause);
    }

    public Path path() {
        return path;
    }

    @Override
    public boolean isContinued() {
        return isContinued;
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        isDirty = true;
        try {
            (compresses ? member() : plain).write(bytes, from, to - from);
        } catch (IOException e) {
            throw unwritable(name, e);
        }
        bytesSinceSync += to - from;
        if (bytesSinceSync >= SYNC_AHEAD_BYTES && !isSyncingAhead) {
            bytesSinceSync = 0;
            isSyncingAhead = true;
            CompletableFuture<Void> unused = CompletableFuture.runAsync(this::syncAhead);
        }
    }

    @Override
    public void flush() {
        try {
            if (member != null) {
                member.flush();
            }
        } catch (IOException e) {
            throw unwritable(name, e);
        }
    }

    /** Notes where the file stands. What it gives makes that much durable, on any thread, while more is written. */
    public Supplier<Mark> mark() {
        if (!isDirty) {
            return () -> secured;
        }
        isDirty = false;
        bytesSinceSync = 0;
        Mark mark;
        try (FileChannel reading = FileChannel.open(path, READ)) {
            endMember();
            mark = Mark.of(reading, file.size());
        } catch (NoSuchFileException takenAway) {
            mark = Mark.EMPTY;
        } catch (IOException e) {
            throw unwritable(name, e);
        }
        Mark reached = mark;
        return () -> {
            force();
            secured = reached;
            return reached;
        };
    }

    @Override
    public void finish() {
        try {
            if (compresses && file.size() == 0) {
                OutputStream unused = member();
            }
            endMember();
            synchronized (this) {
                force();
                file.close();
                isFinished = true;
            }
        } catch (IOException e) {
            throw unwritable(name, e);
        }
    }

    @Override
    public void close() {
        try (file) {
            endMember();
        } catch (IOException ignored) {
            // Either finish() has reported it, or the job has already failed.
        }
    }

    /** A file that has been finished since it was marked is durable already. */
    private synchronized void force() {
        try {
            if (!isFinished && failedSync == null) {
                file.force(false);
            }
        } catch (IOException e) {
            failedSync = e;
        }
        if (failedSync != null) {
            throw unwritable(name, failedSync);
        }
    }

    private void syncAhead() {
        try {
            force();
        } catch (BraidException ignored) {
            // The next checkpoint reports it.
        } finally {
            isSyncingAhead = false;
        }
    }

    private OutputStream member() throws IOException {
        if (member == null) {
            member = new GZIPOutputStream(new Unclosed(plain), 64 << 10, true);
        }
        return member;
    }

    private void endMember() throws IOException {
        OutputStream ending = member;
        member = null;
        if (ending != null) {
            ending.close();
        }
    }

    private static final class Unclosed extends FilterOutputStream {
        Unclosed(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            out.write(bytes, from, length);
        }

        @Override
        public void close() {}
    }
}
