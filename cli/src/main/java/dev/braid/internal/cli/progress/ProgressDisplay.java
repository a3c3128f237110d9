package dev.braid.internal.cli.progress;

import dev.braid.internal.runtime.Headway;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a status line up to date, from when the work has lasted a second until it is closed. */
public final class ProgressDisplay implements AutoCloseable {
    private static final long FIRST_MILLIS = 1000;
    private static final long REFRESH_MILLIS = 200;

    private final @Nullable StatusLine line;
    private final CountDownLatch closed = new CountDownLatch(1);

    /** With no line, as when standard error is redirected, it does nothing. Another thread asks for the headway. */
    public ProgressDisplay(@Nullable StatusLine line, Supplier<Headway> headway) {
        this.line = line;
        if (line != null) {
            Thread thread = new Thread(() -> refresh(line, headway), "braid-progress");
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        if (line != null) {
            line.clear();
        }
    }

    private void refresh(StatusLine on, Supplier<Headway> headway) {
        long start = System.nanoTime();
        try {
            if (closed.await(FIRST_MILLIS, TimeUnit.MILLISECONDS)) {
                return;
            }
            ProgressText text = new ProgressText();
            do {
                showUnlessClosed(on, text.of(headway.get(), System.nanoTime() - start));
            } while (!closed.await(REFRESH_MILLIS, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void showUnlessClosed(StatusLine on, String text) {
        if (closed.getCount() > 0) {
            on.show(text);
        }
    }
}
