package dev.braid.internal.jdbc;

import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.EndpointSettings;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/** A table that has been found. It keeps no connection until it is started. */
final class JdbcSink implements Sink {
    private final EndpointSettings settings;
    private final Database database;
    private final Changes changes;

    JdbcSink(EndpointSettings settings, Database database) {
        this.settings = settings;
        this.database = database;
        String name = settings.required("TABLE", "readings");
        if (settings.has("ROWKINDFIELD") && !settings.has("KEYFIELD")) {
            throw settings.invalid("ROWKINDFIELD", "needs a KEYFIELD", "Name the columns by which a row is found.");
        }
        if (settings.has("KEYFIELD") && !database.isPostgresql()) {
            throw settings.invalid("KEYFIELD", "works only with PostgreSQL", "Leave it out, to insert every row.");
        }
        try (Session session = session()) {
            this.changes = session.once(connection -> inspect(Table.find(name, connection, settings), connection));
        }
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        for (Layout layout : layouts) {
            if (layout instanceof Layout.Columns columns) {
                changes.checkFit(columns.names(), settings);
            }
        }
        return new TableWriter(layouts, changes, session(), database);
    }

    private Changes inspect(Table table, Connection connection) throws SQLException {
        List<Column> key = columns(table, "KEYFIELD");
        if (!key.isEmpty()) {
            checkUnique(table, key, connection);
        }
        return new Changes(
                table,
                columns(table, "FIELDS"),
                key,
                settings.text("ROWKINDFIELD").orElse(null));
    }

    private List<Column> columns(Table table, String property) {
        return settings.names(property).stream()
                .map(name -> table.column(name, property, settings))
                .toList();
    }

    /** Planning an upsert, without running it, shows whether the table has the index that it needs. */
    private void checkUnique(Table table, List<Column> key, Connection connection) throws SQLException {
        String sql = "EXPLAIN INSERT INTO " + table.from() + " DEFAULT VALUES ON CONFLICT (" + table.list(key, "", ", ")
                + ") DO NOTHING";
        try (PreparedStatement explain = connection.prepareStatement(sql)) {
            explain.execute();
        } catch (SQLException e) {
            if ("42P10".equals(e.getSQLState())) {
                throw settings.invalid(
                                "KEYFIELD",
                                "is not unique in the table",
                                "Give the table a primary key or unique index on it.")
                        .causedBy(e);
            }
            throw e;
        }
    }

    private Session session() {
        return new Session(database, ErrorCode.OUTPUT_UNWRITABLE);
    }
}
