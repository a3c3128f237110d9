package dev.braid.internal.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement that reads.
 *
 * @param columns those of its result, in order
 */
record Query(String sql, List<Object> parameters, List<Column> columns) {
    /** The rows of a query, which the server hands over a part at a time. */
    static final class Cursor {
        private final Connection connection;
        private final PreparedStatement statement;
        private final ResultSet results;
        private final List<Column> columns;
        private boolean ended;

        private Cursor(Connection connection, PreparedStatement statement, List<Column> columns) throws SQLException {
            this.connection = connection;
            this.statement = statement;
            this.results = statement.executeQuery();
            this.columns = columns;
        }

        boolean hasEnded() {
            return ended;
        }

        /** The next part, which is empty only at the end. */
        List<List<@Nullable Object>> next() throws SQLException {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (!ended && rows.size() < ROWS_AT_A_TIME) {
                if (results.next()) {
                    rows.add(read(results, columns));
                } else {
                    ended = true;
                    statement.close();
                    connection.rollback();
                }
            }
            return rows;
        }
    }

    private static final int ROWS_AT_A_TIME = 1000;

    /** PostgreSQL streams a result only within a transaction, which is read-only so that a query can change nothing. */
    Cursor stream(Connection connection, Database database) throws SQLException {
        connection.setAutoCommit(false);
        connection.setReadOnly(true);
        PreparedStatement statement = connection.prepareStatement(sql);
        statement.setFetchSize(ROWS_AT_A_TIME);
        Bindings.bind(statement, parameters, database);
        return new Cursor(connection, statement, columns);
    }

    /** For a small result, which takes one round trip. */
    List<List<@Nullable Object>> fetch(Connection connection, Database database) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            Bindings.bind(statement, parameters, database);
            List<List<@Nullable Object>> rows = new ArrayList<>();
            try (ResultSet results = statement.executeQuery()) {
                while (results.next()) {
                    rows.add(read(results, columns));
                }
            }
            return rows;
        }
    }

    /** The same with more at its end. */
    Query followedBy(String more, List<Object> moreParameters) {
        return new Query(
                sql + more,
                Stream.concat(parameters.stream(), moreParameters.stream()).toList(),
                columns);
    }

    private static List<@Nullable Object> read(ResultSet results, List<Column> columns) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (Column column : columns) {
            values.add(column.read(results, values.size() + 1));
        }
        return values;
    }
}
