package dev.braid.internal.flink.sink;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A schema of its own in a real PostgreSQL on loopback, which the tests of one process share. */
final class TestDatabase {
    private static final AtomicInteger MADE = new AtomicInteger();
    private static EmbeddedPostgres postgres;

    private final String schema = "schema" + MADE.incrementAndGet();

    TestDatabase(String definitions) throws IOException, SQLException {
        execute("CREATE SCHEMA " + schema + "; " + definitions);
    }

    /** The properties of a source or sink for one of its tables. */
    String propertiesOf(String table) throws IOException {
        return "TYPE=\"jdbc\", URL=\"postgres://postgres@127.0.0.1:%d/postgres\", TABLE=\"%s.%s\""
                .formatted(server().getPort(), schema, table);
    }

    void execute(String sql) throws IOException, SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Each row in PostgreSQL's own text, sorted. */
    List<String> rowsOf(String table) throws IOException, SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            List<String> rows = new ArrayList<>();
            for (ResultSet found = statement.executeQuery("SELECT t::text FROM " + table + " t ORDER BY 1");
                    found.next(); ) {
                rows.add(found.getString(1));
            }
            return rows;
        }
    }

    Connection connect() throws IOException, SQLException {
        Connection connection = server().getPostgresDatabase().getConnection();
        connection.setSchema(schema);
        return connection;
    }

    /** The library stops it when the process ends. */
    private static synchronized EmbeddedPostgres server() throws IOException {
        if (postgres == null) {
            postgres = EmbeddedPostgres.builder()
                    .setServerConfig("listen_addresses", "127.0.0.1")
                    .start();
        }
        return postgres;
    }
}
