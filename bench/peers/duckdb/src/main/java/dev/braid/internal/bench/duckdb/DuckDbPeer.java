package dev.braid.internal.bench.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs a workload's script on an in-memory DuckDB database. */
public final class DuckDbPeer {
    private DuckDbPeer() {}

    /** Takes a script, then the paths for its {@code ${data}} and {@code ${output}}. */
    public static void main(String[] arguments) throws IOException, SQLException {
        String script = Files.readString(Path.of(arguments[0]))
                .replace("${data}", insideLiteral(arguments[1]))
                .replace("${output}", insideLiteral(arguments[2]));
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = database.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false");
            statement.execute("SET threads = " + Runtime.getRuntime().availableProcessors());
            statement.execute(script);
        }
    }

    private static String insideLiteral(String text) {
        return text.replace("'", "''");
    }
}
