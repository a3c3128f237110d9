package dev.braid.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Refusal;
import dev.braid.internal.formats.outbox.Target;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Runs the statements of a sink's rows. If the table refuses one of them, only that one is left out. */
final class TableTarget implements Target {
    /** Runs some rows' statements, and returns why none took effect if the fault is in one of the rows. */
    private interface Trial<E extends Exception> {
        Optional<String> run(List<Entry> entries) throws E;
    }

    private final Session session;
    private final Database database;

    /** Null unless the job keeps state. */
    private final @Nullable EpochMark mark;

    TableTarget(Session session, Database database, @Nullable EpochMark mark) {
        this.session = session;
        this.database = database;
        this.mark = mark;
    }

    /** Commits them, in one transaction unless some are refused. */
    List<Refusal.Failed> write(List<Entry> entries) {
        List<Refusal.Failed> refused = new ArrayList<>();
        halve(entries, refused, some -> session.persistently(connection -> commit(some, connection)));
        return refused;
    }

    @Override
    public OptionalLong fence() {
        return OptionalLong.of(session.once(requireNonNull(mark)::takeOver));
    }

    @Override
    public List<Refusal.Failed> write(Entries entries) {
        List<Refusal.Failed> refused = new ArrayList<>();
        entries.forEach(bytes -> refused.addAll(write(Entry.read(bytes))));
        return refused;
    }

    @Override
    public void writeOnce(long epoch, Entries entries, Notes notes) {
        boolean unused = session.persistently(connection -> {
            if (!requireNonNull(mark).begin(epoch, connection)) {
                return false;
            }
            notes.beforeCommit(executeAll(entries, connection));
            connection.commit();
            return true;
        });
    }

    @Override
    public void close() {
        session.close();
    }

    private List<Refusal.Failed> executeAll(Entries entries, Connection connection) throws SQLException {
        List<Refusal.Failed> refused = new ArrayList<>();
        try {
            entries.forEach(bytes -> {
                try {
                    halve(Entry.read(bytes), refused, some -> executeOrUndo(some, connection));
                } catch (SQLException e) {
                    throw new CompletionException(e);
                }
            });
        } catch (CompletionException e) {
            throw (SQLException) requireNonNull(e.getCause());
        }
        return refused;
    }

    /** Halving finds a few bad rows among many in few round trips, and keeps the order of the rest. */
    private static <E extends Exception> void halve(List<Entry> entries, List<Refusal.Failed> refused, Trial<E> trial)
            throws E {
        Optional<String> objection = entries.isEmpty() ? Optional.empty() : trial.run(entries);
        if (objection.isPresent() && entries.size() == 1) {
            refused.add(new Refusal.Failed(
                    entries.get(0).query(), entries.get(0).row(), "the table refused it: " + objection.get()));
        } else if (objection.isPresent()) {
            halve(entries.subList(0, entries.size() / 2), refused, trial);
            halve(entries.subList(entries.size() / 2, entries.size()), refused, trial);
        }
    }

    private Optional<String> commit(List<Entry> entries, Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        try {
            execute(entries, connection);
            connection.commit();
            return Optional.empty();
        } catch (SQLException e) {
            String objection = objectionIn(e);
            connection.rollback();
            return Optional.of(objection);
        }
    }

    private Optional<String> executeOrUndo(List<Entry> entries, Connection connection) throws SQLException {
        Savepoint before = connection.setSavepoint();
        Optional<String> objection = Optional.empty();
        try {
            execute(entries, connection);
            if (database.isPostgresql()) {
                // A deferred constraint would otherwise fail the commit, and with it every row of the checkpoint.
                try (Statement check = connection.createStatement()) {
                    check.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED");
                }
            }
        } catch (SQLException e) {
            objection = Optional.of(objectionIn(e));
            connection.rollback(before);
        }
        // PostgreSQL would nest the next one within it. Some other databases cannot release one.
        if (database.isPostgresql()) {
            connection.releaseSavepoint(before);
        }
        return objection;
    }

    /** Throws the failure itself unless it is about a row. */
    private String objectionIn(SQLException failure) throws SQLException {
        if (!database.isAboutTheRow(failure)) {
            throw failure;
        }
        return SqlStates.reason(failure);
    }

    private void execute(List<Entry> entries, Connection connection) throws SQLException {
        for (int next = 0; next < entries.size(); ) {
            next = executeAlike(entries, next, connection);
        }
    }

    /** Sends a run of rows that have one statement as a batch, and returns where it ends. */
    private int executeAlike(List<Entry> entries, int from, Connection connection) throws SQLException {
        String sql = entries.get(from).change().sql();
        int next = from;
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (; next < entries.size() && entries.get(next).change().sql().equals(sql); next++) {
                Bindings.bind(statement, entries.get(next).change().values(), database);
                statement.addBatch();
            }
            statement.executeBatch();
        }
        return next;
    }
}
