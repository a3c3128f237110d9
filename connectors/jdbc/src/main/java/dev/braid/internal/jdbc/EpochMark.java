package dev.braid.internal.jdbc;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One sink's row in the table {@code braid_checkpoints}: the last epoch that was written, and which run may write the
 * next. Every transaction starts by locking that row, and so waits for the outcome of any earlier one.
 */
final class EpochMark {
    private static final String TABLE = "braid_checkpoints";
    private static final String COLUMNS = " (job VARCHAR(64) NOT NULL, sink VARCHAR(255) NOT NULL,"
            + " epoch NUMERIC(19) NOT NULL, writer VARCHAR(36) NOT NULL, PRIMARY KEY (job, sink))";
    private static final String OWN_ROW = " WHERE job = ? AND sink = ?";

    /** A machine that loses power does not close its connection, whose lock would keep the next run waiting for hours. */
    private static final String END_WHEN_ABANDONED = "SET LOCAL idle_in_transaction_session_timeout = '30s'";

    private record Found(long epoch, String writer) {}

    private final Database database;
    private final String table;
    private final String job;
    private final String sink;
    private final String writer = UUID.randomUUID().toString();

    /** It is kept in the schema of the table that gets the rows. */
    EpochMark(Database database, Table target, String job, String sink) {
        this.database = database;
        this.table = target.schemaPrefix() + TABLE;
        this.job = job;
        this.sink = sink;
    }

    /** Changes nothing, and waits for no transaction. */
    OptionalLong read(Connection connection) throws SQLException {
        Found found = hasTable(connection) ? find(connection) : null;
        return found == null ? OptionalLong.empty() : OptionalLong.of(found.epoch());
    }

    /** Makes this the only run that may write, and gives the last epoch that was written. */
    long takeOver(Connection connection) throws SQLException {
        if (!hasTable(connection)) {
            createTable(connection);
        }
        if (change("UPDATE " + table + " SET writer = ?" + OWN_ROW, connection, writer, job, sink) == 0) {
            String insert = "INSERT INTO " + table + " (job, sink, epoch, writer) VALUES (?, ?, 0, ?)";
            int unused = change(insert, connection, job, sink, writer);
        }
        return requireOwn(find(connection)).epoch();
    }

    /** Begins a transaction that marks the epoch, unless it is marked already. */
    boolean begin(long epoch, Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        if (database.isPostgresql()) {
            int unused = change(END_WHEN_ABANDONED, connection);
        }
        String advance = "UPDATE " + table + " SET epoch = ?" + OWN_ROW + " AND writer = ? AND epoch < ?";
        if (change(advance, connection, epoch, job, sink, writer, epoch) == 1) {
            return true;
        }
        Found unused = requireOwn(find(connection));
        connection.rollback();
        return false;
    }

    private Found requireOwn(@Nullable Found found) {
        if (found == null) {
            throw new BraidException(
                    ErrorCode.OUTPUT_UNWRITABLE,
                    "The row of '" + sink + "' in " + table + " was removed while the job ran.",
                    "Run the job again.");
        }
        if (!found.writer().equals(writer)) {
            throw new BraidException(
                    ErrorCode.STATE_IN_USE,
                    "Another job has taken over '" + sink + "' in its database, with a copy of this state folder.",
                    "Run only one of the two.");
        }
        return found;
    }

    private boolean hasTable(Connection connection) throws SQLException {
        try {
            Found unused = find(connection);
            return true;
        } catch (SQLException e) {
            if (!SqlStates.isUnknownTable(e)) {
                throw e;
            }
            return false;
        }
    }

    private void createTable(Connection connection) throws SQLException {
        String create = "CREATE TABLE " + table + COLUMNS;
        try {
            int unused = change(create, connection);
        } catch (SQLException e) {
            // Another job may have made it just now.
            if (!hasTable(connection)) {
                throw new BraidException(
                                ErrorCode.OUTPUT_UNWRITABLE,
                                "'" + sink + "' needs the table " + table
                                        + " to write each row exactly once, and cannot create it: "
                                        + SqlStates.reason(e) + ".",
                                "Give GUARANTEE=\"at_least_once\", or let this user select, insert and update in: "
                                        + create + ".")
                        .causedBy(e);
            }
        }
    }

    private @Nullable Found find(Connection connection) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement("SELECT epoch, writer FROM " + table + OWN_ROW)) {
            Bindings.bind(select, List.of(job, sink), database);
            try (ResultSet row = select.executeQuery()) {
                return row.next() ? new Found(row.getLong(1), row.getString(2)) : null;
            }
        }
    }

    private int change(String sql, Connection connection, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            Bindings.bind(statement, List.of(values), database);
            return statement.executeUpdate();
        }
    }
}
