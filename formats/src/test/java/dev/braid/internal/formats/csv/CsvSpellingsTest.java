package dev.braid.internal.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Selection;
import dev.braid.internal.formats.testing.BytesInput;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.Transcript;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a column's numbers and dates are read. Its cells are written with a semicolon between them. */
class CsvSpellingsTest {
    private final TestEnvironment environment = new TestEnvironment();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1,234.50;12;1,000,000         | 1234.50;12;1000000
            1.234,50;-3,00;1.000;NA       | 1234.50;-3.00;1000;null
            1,234;0,5                     | 1.234;0.5
            1,234;12,34,567               | 1234;1234567
            1 234,5;1\u00A0000;1\u202F001 | 1234.5;1000;1001
            45 000;52 000                 | 45000;52000
            1.200.000.000;12.100.100.100  | 1200000000;12100100100
            1 200;7                       | 1200;7
            1'234.50;1’000                | 1234.50;1000
            $5;-$6.50;$-7;($8);$(9);10    | 5;-6.50;-7;-8;-9;10
            5,5 €;€6;+7,25 €              | 5.5;6;7.25
            CHF 5;6 CHF                   | 5;6
            (12.00);7-;\u22125;１２        | -12.00;-7;-5;12
            1,5E+03;2e5                   | 1.5E+03;2e5
            ` 5;6 `                       | 5;6
            0,12345678901234567890123     | 0.12345678901234567890123
            """)
    void numbersKeepEveryDigit(String cells, String values) {
        assertThat(read(cells)).isEqualTo(values);
        assertThat(environment.warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            31/12/2024;03/04/2024;soon               | 2024-12-31;2024-04-03;soon
            3/4/2024;12/31/2024;2024-05-06           | 2024-03-04;2024-12-31;2024-05-06
            03.04.2024;5.6.2024                      | 2024-04-03;2024-06-05
            31-12-2024;30-02-2024;29-02-2024         | 2024-12-31;30-02-2024;2024-02-29
            2024/1/31;31 Dec 2024;1-SEPT-2024        | 2024-01-31;2024-12-31;2024-09-01
            Dec 31, 2024;Monday, March 4th, 2024     | 2024-12-31;2024-03-04
            12/31/2024 3:04 PM;1/2/2024 12:00:05 am  | 2024-12-31 15:04:00;2024-01-02 00:00:05
            31/12/2024 9:04:05.250 +01:00            | 2024-12-31 09:04:05.250+01:00
            Tue, 31 Dec 2024 23:59:59 GMT            | 2024-12-31 23:59:59Z
            """)
    void datesAreGivenInIso(String cells, String values) {
        assertThat(read(cells).replace("\"", "")).isEqualTo(values);
        assertThat(environment.warnings).isEmpty();
        assertThat(environment.notices).singleElement().asString().contains("'a' is read as dates");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "10.100.200.100;192.168.100.200",
                "10.0.0.1;10.100.200.100;192.168.100.200",
                "192.168.100.200;172.116.254.101",
                "1.2.3;2024.1.5;10-11-12",
                "INV 100;INV 200",
                "EUR100;EUR200",
                "+44 12;+4412;+33.123456789",
                "01,5;007",
                "1,2,3;4,5,6",
                "12%;5 kg",
                "2024-12-31T15:04;2024-12-31",
                "1/2;3/4"
            })
    void codesAndTheLikeStayAsTyped(String cells) {
        assertThat(read(cells)).isEqualTo('"' + cells.replace(";", "\";\"") + '"');
        assertThat(environment.notices).isEmpty();
        assertThat(environment.warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1,234;5               | "1,234";"5"               | '1,234' at input:2      | DECIMAL      | .    | 1234;5
            1,234;5               | "1,234";"5"               | '1,234' at input:2      | DECIMAL      | ,    | 1.234;5
            03/04/2024            | "03/04/2024"              | '03/04/2024' at input:2 | DATE_ORDER   | dmy  | "2024-04-03"
            03/04/2024            | "03/04/2024"              | '03/04/2024' at input:2 | DATE_ORDER   | mdy  | "2024-03-04"
            31-Dec-45             | "2045-12-31"              | 1969 and 2068           | DATES        | keep | "31-Dec-45"
            `x; y `               | `"x";" y "`               | ' y ' at input:3        | TRIM         | true | "x";"y"
            """)
    void whatTheFileCannotSettleIsAskedOnce(
            String cells, String values, String cause, String property, String answer, String settled) {
        assertThat(read(cells)).isEqualTo(values);
        assertThat(read(cells, property, answer)).isEqualTo(settled);
        assertThat(environment.warnings).singleElement().asString().contains(cause, property + "=\"" + answer);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $5;€6                 | '€6' at input:3
            1,5;2.5               | '1,5' at input:2
            1,5;#DIV/0!;2,5       | '#DIV/0!' at input:3
            31/12/2024;12/31/2024 | '12/31/2024' at input:3
            """)
    void aColumnThatContradictsItselfStaysText(String cells, String cause) {
        assertThat(read(cells)).isEqualTo('"' + cells.replace(";", "\";\"") + '"');
        assertThat(environment.warnings).singleElement().asString().contains(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"123 456 789;987 654 321", "110 001;400 050", "1.200.000;2.500.000", "(212);(415)"})
    void whatMayBeCodesOrAmountsStaysAsTypedWithAWarning(String cells) {
        assertThat(read(cells)).isEqualTo('"' + cells.replace(";", "\";\"") + '"');
        assertThat(environment.warnings).singleElement().asString().contains("may be a code");
    }

    @Test
    void addressesSayNothingOfTheDecimalMark() {
        assertThat(read("a,b\n\"1,234\",10.100.200.100\n5,192.168.100.200\n", Transcript.select("a")))
                .isEqualTo("\"1,234\";\"5\"");
    }

    @Test
    void aDecimalCommaThatMayBeAListIsDoubtedAmongCommas() {
        assertThat(read("a;b\n12,15;x\n", Transcript.select("a"))).isEqualTo("12.15");
        assertThat(read("12,15;7;3,05")).isEqualTo("12.15;7;3.05");
        assertThat(environment.warnings).isEmpty();
        assertThat(read("12,15;7")).isEqualTo("12.15;7");
        assertThat(environment.warnings).singleElement().asString().contains("may be a list");
        assertThat(read("12,15;7", "DECIMAL", ".")).isEqualTo("\"12,15\";\"7\"");
    }

    @Test
    void aColumnThatBeganEmptyKeepsLaterCodesAsTyped() {
        assertThat(read(";".repeat(10_000) + "612 345 678;(212);5")).endsWith("\"612 345 678\";\"(212)\";5");
    }

    @Test
    void otherColumnsSettleWhatOneCannot() {
        assertThat(read("a,b\n\"1,234\",2.5\n", Transcript.select("a"))).isEqualTo("1234");
        assertThat(read("a,b\n03/04/2024,12/31/2024\n", Transcript.select("a"))).isEqualTo("\"2024-03-04\"");
        assertThat(environment.warnings).isEmpty();
    }

    @Test
    void aPointBeforeThreeDigitsIsDoubtedOnlyWhereCommasAreNotTheSeparator() {
        assertThat(read("a,b\n1.234,x\n", Transcript.select("a"))).isEqualTo("1.234");
        assertThat(environment.warnings).isEmpty();
        assertThat(read("a;b\n1.234;x\n", Transcript.select("a"))).isEqualTo("1.234");
        assertThat(environment.warnings).singleElement().asString().contains("DECIMAL");
    }

    @Test
    void serialsAreDatesOnlyWhenNamed() {
        String content = "DueDate,count\n45657,45657\n45657.6278356481,45000\n";

        assertThat(read(content, Transcript.select("DueDate", "count"))).startsWith("45657,45657");
        assertThat(read(content, Transcript.select("DueDate"), "SERIAL_DATES", "duedate"))
                .isEqualTo("\"2024-12-31 00:00:00\";\"2024-12-31 15:04:05\"");
        assertThat(environment.warnings).singleElement().asString().contains("SERIAL_DATES=\"DueDate\"");
    }

    @Test
    void aLaterCellFitsOnlyInItsColumnsOwnSpelling() {
        assertThat(read("1.5;".repeat(10_000) + "1,234.50;(2);1,5;$5")).endsWith("1.5;1234.50;-2;\"1,5\";\"$5\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            25/03/2024 | 12/31/2024 | order of day and month
            1.5        | 1,5        | decimal mark
            """)
    void aLaterCellThatIsSpelledTheOtherWayIsNamed(String usual, String later, String cause) {
        assertThat(read((usual + ";").repeat(10_000) + "soon;2024-01-31;" + later))
                .endsWith('"' + later + '"');
        assertThat(environment.warnings).singleElement().asString().contains("input:10004: '" + later, cause);
    }

    @Test
    void aColumnThatIsDeclaredTextOrNotReadIsLeftAlone() {
        Selection text = Transcript.select(Selection.Reading.TEXT, List.of("a", "b"));

        assertThat(read("a,b,c\n$5,31.12.2024,\"1,234\"\n", text)).isEqualTo("\"$5\",\"31.12.2024\"");
        assertThat(environment.notices).isEmpty();
        assertThat(environment.warnings).isEmpty();
    }

    private String read(String cells, String... properties) {
        return read("a,b\n\"" + cells.replace(";", "\",x\n\"") + "\",x\n", Transcript.select("a"), properties);
    }

    private String read(String content, Selection selection, String... properties) {
        CsvRecords records = new CsvRecords(
                List.of(new CsvInput(BytesInput.whole(content), (byte) ',', false)),
                CsvOptions.of(TestEnvironment.endpoint("in", Path.of(""), properties)),
                environment);
        return new Transcript(selection)
                .readAll(records.read(0, selection)).entries.stream()
                        .map(entry -> entry.substring(entry.indexOf('[') + 1, entry.length() - 1))
                        .collect(Collectors.joining(";"));
    }
}
