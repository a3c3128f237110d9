package dev.braid.internal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;

/** Braid and DuckDB over the same {@link RandomFiles}. Each gives its rows as lines of cells in one spelling. */
final class BothEngines implements AutoCloseable {
    private static final Pattern FRACTION = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");

    /** Each record once for every window that holds it, with the window's end as {@code w}. */
    private static final String WINDOWS = """
            CREATE MACRO windows(input, size, hop) AS TABLE
            SELECT *, unnest(range((ts // hop + 1) * hop, ts + size + 1, hop)) AS w FROM query_table(input)
            """;

    private final Path folder;
    private final RandomFiles files;
    private final Connection connection;

    BothEngines(Path folder, int seed, int records) throws IOException, SQLException {
        this.folder = folder;
        files = new RandomFiles(folder, seed, records);
        Properties settings = new Properties();
        settings.setProperty("threads", "1");
        settings.setProperty("autoinstall_known_extensions", "false");
        connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        try (Statement statement = connection.createStatement()) {
            statement.execute(files.duckDbDeclarations() + WINDOWS);
        }
    }

    String script(Question question) {
        return files.braidDeclarations() + question.braid();
    }

    List<String> askBraid(Question question, int threads) {
        Run run = Run.in(folder, "run", "-e", script(question), "--format", "csv", "--threads", "" + threads);
        assertThat(run.status()).as("%s%n%s", script(question), run.errors()).isZero();
        return run.rows().stream()
                .skip(1)
                .map(row -> line(Arrays.asList(row.split(",", -1))))
                .toList();
    }

    List<String> askDuckDb(Question question) throws SQLException {
        String script = question.duckDb()
                .replaceAll("\\b(\\d+)ms\\b", "$1")
                .replace("UNION ALL", "UNION ALL BY NAME")
                .replace("CREATE VIEW", "CREATE OR REPLACE VIEW");
        int query = script.lastIndexOf(';') + 1;
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (query > 0) {
                statement.execute(script.substring(0, query));
            }
            try (ResultSet result = statement.executeQuery(script.substring(query))) {
                int columns = result.getMetaData().getColumnCount();
                while (result.next()) {
                    List<String> cells = new ArrayList<>();
                    for (int column = 1; column <= columns; column++) {
                        cells.add(Objects.toString(result.getObject(column), ""));
                    }
                    rows.add(line(cells));
                }
            }
        }
        return rows;
    }

    private static String line(List<String> cells) {
        return cells.stream().map(BothEngines::respell).collect(joining(","));
    }

    /** The engines spell {@code 2.0} differently, and may differ in the last bits of a mean. */
    private static String respell(String cell) {
        if (!FRACTION.matcher(cell).matches()) {
            return cell;
        }
        return new BigDecimal(cell)
                .setScale(9, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
