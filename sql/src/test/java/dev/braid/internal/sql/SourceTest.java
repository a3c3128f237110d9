package dev.braid.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.Place;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.time.Times;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTest {
    private final FakeConnectors connectors = new FakeConnectors(Limits.STANDARD);

    @Test
    void onlyWhatAQueryUsesIsOpened() {
        Scripts.plan("""
                CREATE VIEW idle AS SELECT * FROM 'x.missing';
                CREATE SINK spare WITH (PATH='spare.csv');
                SELECT v FROM a; SELECT w FROM a
                """, connectors, false);
        assertThat(connectors.opened).containsExactly("a", "stdout");
    }

    @Test
    void recordsAreSampledOnlyForABareNumber() {
        Scripts.plan("SELECT a.v FROM a JOIN b ON b.ts BETWEEN a.ts AND a.ts + 5s", connectors, false);
        assertThat(connectors.sampled).isEmpty();
        Scripts.plan("SELECT a.v FROM a JOIN b ON b.ts BETWEEN a.ts AND a.ts + 5", connectors, false);
        assertThat(connectors.sampled).containsExactly("a.jsonl");
    }

    @Test
    void timePropertiesStayWithThePlannerAndTheRestGoToTheConnector() {
        Scan scan = scan("""
                SELECT v FROM '${folder}/x' WITH (Type="FILE", format="csv", timestamp="t", TIMESTAMP_UNIT="us",
                    TIMESTAMP_FORMAT="dd/MM/yyyy", TIMEZONE="Asia/Tokyo", WATERMARK=${wait}, LATE="reject")
                """);
        assertThat(scan.source())
                .isEqualTo(
                        new Endpoint("data/x", "file", Map.of("DATASOURCE", "data/x", "FORMAT", "csv"), Path.of("")));
        TimeFormat format = new TimeFormat(EpochUnit.MICROSECONDS, "dd/MM/yyyy", ZoneId.of("Asia/Tokyo"));
        assertThat(scan.time()).isEqualTo(new Scan.EventTime(0, format, 5_000_000_000L, true));
    }

    @Test
    void withoutAWatermarkOnlyALiveSourceHasLateRecords() {
        assertThat(scan("SELECT v FROM a").time().waitNanos()).isEqualTo(Times.END);
        assertThat(scan("SELECT v FROM live").time().waitNanos()).isEqualTo(Times.NANOS_PER_SECOND);
    }

    @Test
    void placeCountsCodePointsAndShowsItsLine() {
        BraidException error = catchThrowableOfType(
                BraidException.class, () -> Scripts.plan("-- note\r\nSELECT '😀', Nme\r\nFROM customers"));
        assertThat(error.place()).isEqualTo(new Place("q.sql", 2, 13, "SELECT '😀', Nme"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            SELECT a.v FROM live JOIN a USING (k) => q.sql:1:22: This join of live streams has no time bound
            SELECT DISTINCT k FROM live => q.sql:1:1: DISTINCT on a live stream remembers every row
            SELECT a.v FROM a JOIN b ON a.k = bb.k => q.sql:1:35: 'bb' is not an input here
            SELECT a.v FROM a JOIN b ON x = y => q.sql:1:29: A name in x = y could be either input's
            SELECT a.v FROM a JOIN b ON a.ts - b.ts BETWEEN 5 AND 1 => q.sql:1:19: No two times satisfy
            """)
    void doubtfulQueryIsPlannedWithAWarning(String query, String start) {
        assertThat(Scripts.plan(query).warnings()).singleElement().asString().startsWith(start);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id = ${least}", "id = ${sly}", "${least}${zip}", "\\${kept} ${least}", "\\\\${least}"})
    void settingInsideAQueryIsRefusedWhateverItsValue(String query) {
        assertThatThrownBy(() -> Scripts.plan("SELECT * FROM 'x' WITH (QUERY='" + query + "')"))
                .hasMessageContaining("A setting inside QUERY could change what it does. Give a parameter.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "${least}"      | 10
            ${least}        | 10
            "id \\${least}" | id ${least}
            """)
    void settingMayBeAWholeQueryOrEscaped(String written, String query) {
        assertThat(scan("SELECT * FROM 'x' WITH (QUERY=" + written + ")")
                        .source()
                        .property("QUERY"))
                .contains(query);
    }

    private static Scan scan(String query) {
        return (Scan) Scripts.plan(query).steps().get(0).operation();
    }
}
