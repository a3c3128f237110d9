package dev.braid.internal.file;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.formats.read.Input;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Standard input or a pipe, which gives each byte once. What is looked at beforehand is kept, and given again. */
final class StreamInput implements Input {
    /** Looking stops here, so that very wide rows cannot fill the memory before reading starts. */
    private static final int MOST_LOOKED_AT = 160 << 20;

    /** Reading keeps this much of the start, so that there is a sample afterwards. */
    private static final int KEPT_FOR_SAMPLE = 64 << 10;

    private final String name;
    private final InputStream stream;
    private final boolean isLive;
    private final ByteOutput start = new ByteOutput(1024);
    private boolean startIsAll;
    private boolean isTaken;
    private @Nullable IOException failure;

    StreamInput(String name, InputStream stream, boolean isLive) {
        this.name = name;
        this.stream = stream;
        this.isLive = isLive;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isLive() {
        return isLive;
    }

    @Override
    public long expectedSize() {
        return -1;
    }

    @Override
    public synchronized InputStream open(Purpose purpose) {
        if (purpose == Purpose.READ) {
            if (isTaken) {
                throw new IllegalStateException(name + " cannot be read again");
            }
            isTaken = true;
        }
        return new Pass(purpose);
    }

    /** One reading from the start. The lock is never held while waiting, so a sample does not wait for the reader. */
    private final class Pass extends InputStream {
        private final Purpose purpose;
        private long position;

        Pass(Purpose purpose) {
            this.purpose = purpose;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            synchronized (StreamInput.this) {
                if (position < start.size()) {
                    int count = Math.min(length, start.size() - (int) position);
                    System.arraycopy(start.array(), (int) position, target, offset, count);
                    position += count;
                    return count;
                }
                if (startIsAll) {
                    return -1;
                }
                requireMoreMayBeRead();
            }
            try {
                int count = stream.read(target, offset, length);
                keep(target, offset, count);
                return count;
            } catch (IOException e) {
                synchronized (StreamInput.this) {
                    failure = e;
                }
                throw e;
            }
        }

        @Override
        public int available() throws IOException {
            synchronized (StreamInput.this) {
                if (position < start.size()) {
                    return start.size() - (int) position;
                }
                if (isTaken && purpose != Purpose.READ) {
                    return 0;
                }
            }
            return stream.available();
        }

        @Override
        public void close() throws IOException {
            if (purpose == Purpose.READ) {
                stream.close();
            }
        }

        private void requireMoreMayBeRead() throws IOException {
            if (failure != null) {
                throw failure;
            }
            if (purpose != Purpose.READ && (isTaken || position >= MOST_LOOKED_AT)) {
                throw new IOException("no more can be looked at");
            }
            if (purpose == Purpose.GLANCE && isLive && stream.available() == 0) {
                throw new IOException("no more has come yet");
            }
        }

        private void keep(byte[] bytes, int offset, int count) {
            synchronized (StreamInput.this) {
                if (count < 0) {
                    startIsAll = position == start.size();
                    return;
                }
                if (purpose != Purpose.READ || position < KEPT_FOR_SAMPLE) {
                    start.write(bytes, offset, offset + count);
                }
                position += count;
            }
        }
    }
}
