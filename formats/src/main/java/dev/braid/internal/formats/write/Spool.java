package dev.braid.internal.formats.write;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.bytes.ByteOutput;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Keeps runs of bytes to be read back once, in order: the first few in memory, the rest in a temporary file. */
public final class Spool implements AutoCloseable {
    private static final int MEMORY_BYTES = 1 << 20;

    private final ArrayDeque<byte[]> inMemory = new ArrayDeque<>();
    private final String wayRound;
    private long added;
    private @Nullable FileChannel file;
    private long readPosition;

    /** {@code wayRound} is what the user could do so that no file is needed, such as "write JSON". */
    public Spool(String wayRound) {
        this.wayRound = wayRound;
    }

    public void add(ByteOutput run) {
        if (run.size() == 0) {
            return;
        }
        added += run.size();
        if (added <= MEMORY_BYTES) {
            inMemory.add(run.toByteArray());
            return;
        }
        try {
            if (file == null) {
                // On POSIX systems this unlinks the file at once, so not even a crash leaves it behind.
                file = FileChannel.open(Files.createTempFile("braid-", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
            }
            ByteBuffer content = ByteBuffer.wrap(run.array(), 0, run.size());
            ByteBuffer[] pieces = {ByteBuffer.allocate(Integer.BYTES).putInt(0, run.size()), content};
            while (content.hasRemaining()) {
                file.write(pieces);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Replaces the contents of {@code run} with the next run, if there is one. */
    public boolean next(ByteOutput run) {
        run.truncate(0);
        if (!inMemory.isEmpty()) {
            run.write(inMemory.remove());
            return true;
        }
        try {
            if (file == null || readPosition == file.position()) {
                return false;
            }
            ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
            readFully(file, length);
            int start = run.claim(length.getInt(0));
            readFully(file, ByteBuffer.wrap(run.array(), start, run.size()));
            return true;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException ignored) {
            // Its contents are no longer wanted.
        }
    }

    private void readFully(FileChannel channel, ByteBuffer target) throws IOException {
        while (target.hasRemaining()) {
            int count = channel.read(target, readPosition);
            if (count < 0) {
                throw new EOFException("it was cut short");
            }
            readPosition += count;
        }
    }

    private BraidException failure(IOException cause) {
        return new BraidException(
                        ErrorCode.OUTPUT_UNWRITABLE,
                        "The rows cannot be kept in a temporary file in " + System.getProperty("java.io.tmpdir") + ": "
                                + cause.getMessage() + ".",
                        "Make room there, or " + wayRound + " so that no such file is needed.")
                .causedBy(cause);
    }
}
