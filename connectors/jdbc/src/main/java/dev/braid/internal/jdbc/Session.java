package dev.braid.internal.jdbc;

import dev.braid.error.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A connection that is made again after an outage. One thread at a time works in it, and any may close it. */
final class Session implements AutoCloseable {
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    private static final Duration FIRST_WAIT = Duration.ofMillis(100);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final Database database;
    private final ErrorCode codeOfFailure;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Connection connection;

    Session(Database database, ErrorCode codeOfFailure) {
        this.database = database;
        this.codeOfFailure = codeOfFailure;
    }

    <T> T once(Work<T> work) {
        try {
            return work.run(connection());
        } catch (SQLException e) {
            throw database.error(codeOfFailure, e);
        }
    }

    /** Tries until the work is done, or fails for a reason that waiting will not cure. */
    <T> T persistently(Work<T> work) {
        for (Duration wait = FIRST_WAIT; ; wait = Collections.min(List.of(wait.multipliedBy(2), LONGEST_WAIT))) {
            try {
                T result = work.run(connection());
                if (!wait.equals(FIRST_WAIT)) {
                    database.reportTrouble(null);
                }
                return result;
            } catch (SQLException e) {
                disconnect();
                if (!SqlStates.mayPass(e) || isClosed()) {
                    throw database.error(codeOfFailure, e);
                }
                database.reportTrouble(database.describe(e) + " It is being tried again.");
                if (!pause(wait)) {
                    throw database.error(codeOfFailure, e);
                }
            }
        }
    }

    /** Returns false if it was closed or interrupted meanwhile. */
    boolean pause(Duration time) {
        try {
            return !closed.await(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    boolean isClosed() {
        return closed.getCount() == 0;
    }

    @Override
    public void close() {
        closed.countDown();
        disconnect();
    }

    private Connection connection() throws SQLException {
        Connection open = connection;
        if (open == null) {
            open = database.connect();
            connection = open;
        }
        if (isClosed()) {
            disconnect();
        }
        return open;
    }

    private void disconnect() {
        Connection open = connection;
        connection = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (SQLException alreadyBroken) {
            // The server undoes whatever was not committed.
        }
    }
}
