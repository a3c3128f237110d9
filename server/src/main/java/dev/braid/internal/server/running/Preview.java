package dev.braid.internal.server.running;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Layout;
import dev.braid.row.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Shows a rule's rows to whoever is looking. A viewer that is slow misses rows, and never slows the rule. */
public final class Preview {
    /** One person's view. */
    public final class Viewer implements AutoCloseable {
        private static final int MOST_WAITING_CHARACTERS = 1 << 20;

        private final List<String> waiting = new ArrayList<>();
        private int waitingCharacters;
        private long skipped;
        private boolean ended;

        /** Waits for rows for at most so long. Returns null once the rule is gone. */
        public synchronized @Nullable Glimpse next(Duration patience) throws InterruptedException {
            long deadline = System.nanoTime() + patience.toNanos();
            while (waiting.isEmpty() && !ended && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
            Glimpse glimpse = ended && waiting.isEmpty() ? null : new Glimpse(List.copyOf(waiting), skipped);
            waiting.clear();
            waitingCharacters = 0;
            skipped = 0;
            return glimpse;
        }

        @Override
        public void close() {
            viewers.remove(this);
        }

        private synchronized void show(String row) {
            if (waitingCharacters >= MOST_WAITING_CHARACTERS) {
                skipped++;
            } else {
                waiting.add(row);
                waitingCharacters += row.length();
                notifyAll();
            }
        }

        private synchronized void end() {
            ended = true;
            notifyAll();
        }
    }

    /**
     * What has come since a viewer last looked.
     *
     * @param rows each a JSON object
     * @param skipped how many more came after them
     */
    public record Glimpse(List<String> rows, long skipped) {}

    private final List<Viewer> viewers = new CopyOnWriteArrayList<>();

    public Viewer watch() {
        Viewer viewer = new Viewer();
        viewers.add(viewer);
        return viewer;
    }

    /** Takes a row of {@link Layout.Results}. */
    void show(Row row) {
        if (!viewers.isEmpty() && !row.isNull(0)) {
            String json = new String(row.bytes(), row.start(0), row.end(0) - row.start(0), UTF_8);
            viewers.forEach(viewer -> viewer.show(json));
        }
    }

    void end() {
        viewers.forEach(Viewer::end);
    }
}
