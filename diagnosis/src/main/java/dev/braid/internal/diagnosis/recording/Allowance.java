package dev.braid.internal.diagnosis.recording;

import java.util.concurrent.atomic.AtomicLong;

/** How much memory the kept rows of one or more jobs may take. Any thread may call it. */
public final class Allowance {
    private final AtomicLong bytesLeft;
    private volatile Runnable whenSpent = () -> {};

    public Allowance(long bytes) {
        this.bytesLeft = new AtomicLong(bytes);
    }

    /** The listener is run once, on a job's thread, and should end the reading. Rows that are under way are still kept. */
    public void whenSpent(Runnable listener) {
        whenSpent = listener;
    }

    public boolean isSpent() {
        return bytesLeft.get() < 0;
    }

    void spend(int bytes) {
        long left = bytesLeft.addAndGet(-bytes);
        if (left < 0 && left + bytes >= 0) {
            whenSpent.run();
        }
    }
}
