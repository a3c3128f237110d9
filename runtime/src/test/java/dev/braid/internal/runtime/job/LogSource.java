package dev.braid.internal.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Chunk;
import dev.braid.connector.PolledReader;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Recovery;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A live source that keeps its records until they are released, as a broker does. It gives them in random chunks. */
final class LogSource implements Source {
    private final String name;
    private final List<MemorySource.Line> lines;
    private final Random random;
    private int released;
    private int taken;

    LogSource(String name, List<MemorySource.Line> lines, Random random) {
        this.name = name;
        this.lines = lines;
        this.random = random;
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public boolean canReplay() {
        return true;
    }

    @Override
    public String position(int part, long offset) {
        return name + ":" + offset;
    }

    @Override
    public void recover(Recovery recovery) {
        taken = recovery.saved().map(LogSource::indexIn).orElse(0);
        assertThat(taken)
                .as("where %s goes on, which must not have been released", name)
                .isGreaterThanOrEqualTo(released);
    }

    @Override
    public byte[] bookmark() {
        return StateWriter.bytesOf(out -> out.writeLong(taken));
    }

    @Override
    public void release(byte[] bookmark) {
        released = Math.max(released, indexIn(bookmark));
    }

    @Override
    public SourceReader read(Selection selection) {
        return new PolledReader() {
            private int next = taken;

            @Override
            public boolean isReady() {
                return true;
            }

            @Override
            public void whenReady(Runnable listener) {}

            @Override
            public Chunk next() {
                int from = next;
                next = Math.min(lines.size(), from + 1 + random.nextInt(6));
                return from == next ? null : chunk(from, next, selection);
            }

            @Override
            public void close() {}
        };
    }

    private Chunk chunk(int from, int to, Selection selection) {
        return new Chunk() {
            @Override
            public void decode(RecordSink records) {
                IntStream.range(from, to).forEach(index -> lines.get(index).decode(index + 1L, selection, records));
            }

            @Override
            public void taken() {
                taken = to;
            }
        };
    }

    private static int indexIn(byte[] bookmark) {
        return new StateReader(bookmark).readInt();
    }
}
