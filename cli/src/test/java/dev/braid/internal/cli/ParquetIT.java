package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DuckDB writes what Braid reads, and reads what Braid writes. */
class ParquetIT {
    private static final String EVERY_TYPE = """
            SELECT 1.5::DECIMAL(4,1) d4, -2.25::DECIMAL(15,2) d15, -12345678901234567890.123::DECIMAL(30,3) d30,
              255::UTINYINT u8, 4294967295::UINTEGER u32, 18446744073709551615::UBIGINT u64,
              0.1::FLOAT f, 'NaN'::DOUBLE nan, DATE '2024-12-31' d, TIME '15:04:05.5' t,
              TIMESTAMP_MS '2024-12-31 15:04:05.123' ms, TIMESTAMP '1969-12-31 23:59:59.999999' us,
              TIMESTAMP_NS '2024-12-31 15:04:05.123456789' ns, TIMESTAMPTZ '2024-12-31 15:04:05+01' tz,
              UUID '00112233-4455-6677-8899-aabbccddeeff' id, 'hi'::BLOB b, INTERVAL 3 DAY span,
              [[1, NULL], [], NULL] lists, MAP {1: {'a': ['x']}} m, {'s': NULL::INT, 't': [{'u': true}]} o""";

    private static final String MANY_ROWS = """
            SELECT n, 'name ' || n AS name, (n % 7)::VARCHAR AS few, CASE WHEN n % 3 > 0 THEN n / 8 END AS part,
              range(n % 4) AS list, {'even': n % 2 = 0} AS struct
            FROM range(30000) t(n)""";

    @TempDir
    Path folder;

    @Test
    void everyTypeIsRead() throws SQLException {
        duck("COPY (" + EVERY_TYPE + ") TO '@/in.parquet'");

        assertThat(run("SELECT * FROM 'in.parquet'").output().strip()).isEqualTo("""
                {"d4":1.5,"d15":-2.25,"d30":-12345678901234567890.123,\
                "u8":255,"u32":4294967295,"u64":18446744073709551615,\
                "f":0.1,"nan":null,"d":"2024-12-31","t":"15:04:05.5",\
                "ms":"2024-12-31 15:04:05.123","us":"1969-12-31 23:59:59.999999",\
                "ns":"2024-12-31 15:04:05.123456789","tz":"2024-12-31T14:04:05Z",\
                "id":"00112233-4455-6677-8899-aabbccddeeff","b":"aGk=","span":{"months":0,"days":3,"milliseconds":0},\
                "lists":[[1,null],[],null],"m":{"1":{"a":["x"]}},"o":{"s":null,"t":[{"u":true}]}}""");
    }

    @Test
    void typesAreWritten() throws SQLException {
        String columns = "d15, d30, u64, f, d, us, ns, tz, b, lists, o.t";
        duck("COPY (" + EVERY_TYPE + ") TO '@/in.parquet'");
        run("SELECT * FROM 'in.parquet'", "--output", "out.parquet");

        assertThat(duck("SELECT column_type FROM (DESCRIBE SELECT " + columns + " FROM '@/out.parquet')"))
                .containsExactly(
                        "DECIMAL(18,2)",
                        "DECIMAL(38,3)",
                        "DECIMAL(38,0)",
                        "DOUBLE",
                        "DATE",
                        "TIMESTAMP",
                        "TIMESTAMP_NS",
                        "TIMESTAMP WITH TIME ZONE",
                        "BLOB",
                        "BIGINT[][]",
                        "STRUCT(u BOOLEAN)[]");
        String asText = "SELECT (" + columns + ")::VARCHAR FROM ";
        assertThat(duck(asText + "'@/out.parquet'")).isEqualTo(duck(asText + "'@/in.parquet'"));
    }

    @ParameterizedTest
    @CsvSource({
        "uncompressed, none, V1",
        "snappy, snappy, V2",
        "gzip, gzip, V1",
        "zstd, zstd, V2",
        "lz4_raw, lz4_raw, V1"
    })
    void manyRowsPassThroughUnchanged(String theirs, String ours, String version) throws SQLException {
        duck("COPY (%s) TO '@/in.parquet' (COMPRESSION %s, PARQUET_VERSION %s, ROW_GROUP_SIZE 8192)"
                .formatted(MANY_ROWS, theirs, version));
        run("CREATE SINK o WITH (TYPE='file', PATH='out.parquet', COMPRESSION='" + ours + "');"
                + " INSERT INTO o SELECT * FROM 'in.parquet'");

        assertThat(duck("SELECT count(*) FROM (FROM '@/out.parquet' INTERSECT FROM '@/in.parquet')"))
                .containsExactly("30000");
        // DuckDB would skip the rows if their bounds were wrong.
        assertThat(duck("SELECT count(*) FROM '@/out.parquet' WHERE n = 29999 OR name = 'name 0'"))
                .containsExactly("2");
    }

    @Test
    void theFilesOfAPatternAreCombinedByName() throws SQLException {
        duck("COPY (SELECT 1 id, 'x' a) TO '@/1.parquet'; COPY (SELECT 'y' b, 2 AS \"ID\") TO '@/2.parquet'");

        assertThat(run("SELECT *, meta(file) AS f FROM '*.parquet'").rows())
                .containsExactly(
                        "{\"id\":1,\"a\":\"x\",\"b\":null,\"f\":\"1.parquet\"}",
                        "{\"id\":2,\"a\":null,\"b\":\"y\",\"f\":\"2.parquet\"}");
    }

    @Test
    void anUnknownCodecIsRefusedBeforeAnythingRuns() throws SQLException {
        duck("COPY (SELECT 1 n) TO '@/in.parquet' (COMPRESSION brotli)");
        Run run = Run.in(folder, "run", "-e", "SELECT * FROM 'in.parquet'");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains("compressed with BROTLI");
    }

    private Run run(String script, String... options) {
        Run run = Run.in(
                folder,
                Stream.concat(Stream.of("run", "-e", script), Stream.of(options))
                        .toArray(String[]::new));
        assertThat(run.status()).as(run.errors()).isZero();
        return run;
    }

    /** The first column of the result, if there is one. An @ stands for the test's folder. */
    private List<String> duck(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql.replace("@", folder.toString()))) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    values.add(result.getString(1));
                }
            }
        }
        return values;
    }
}
