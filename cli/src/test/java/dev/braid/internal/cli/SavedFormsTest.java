package dev.braid.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A file gives the same join and reconcile as its tidy twin, however it was saved. */
class SavedFormsTest {
    private static final String HEADER = "ref,name,amount,day,at\n";
    private static final String ROWS = """
            A1,Café Rose,1234.50,2024-12-31,2024-12-31 15:04:00
            A2,Dock Kiosk,-20.25,2024-03-04,2024-03-04 09:00:00
            A2,Dock Kiosk,7.00,2024-03-05,2024-03-05 00:30:00
            A4,Hill Deli,5.75,,
            """;
    private static final String TIDY = HEADER + ROWS;
    private static final String SEMICOLONS = TIDY.replace(',', ';');

    private static final String TIDY_JSON = """
            {"ref":"A1","name":"Café Rose","amount":1234.50,"day":"2024-12-31","at":"2024-12-31 15:04:00"}
            {"ref":"A2","name":"Dock Kiosk","amount":-20.25,"day":"2024-03-04","at":"2024-03-04 09:00:00"}
            {"ref":"A2","name":"Dock Kiosk","amount":7.00,"day":"2024-03-05","at":"2024-03-05 00:30:00"}
            {"ref":"A4","name":"Hill Deli","amount":5.75,"day":null,"at":null}
            """;
    private static final String JSON_ARRAY = "[" + TIDY_JSON.strip().replace("\n", ",\n") + "]\n";

    private static final String BANK = """
            ref,name,amount,day,at
            A1,Café Rose,1234.5,2024-12-31,2024-12-31 15:04:00
            A2,Dock Kiosk,-20.25,2024-03-04,2024-03-04 09:00:00
            A3,Mill Bar,1,2024-01-01,2024-01-01 00:00:00
            A4,Hill Deli,5.85,,
            """;

    private static final String QUERIES = """
            CREATE STREAM a () WITH (DATASOURCE="%s"%s);
            CREATE STREAM b () WITH (DATASOURCE="bank.csv");
            SELECT a.ref AS ref, a.amount + 1 AS more, a.day AS day, b.ref AS partner FROM a LEFT JOIN b
              ON a.name = b.name AND a.amount = b.amount AND a.day = b.day AND a.at = b.at;
            SELECT _key, _status, _diff, a_Count, a.name AS name, a.amount AS amount, a.at AS at
              FROM RECONCILE(a KEY (ref), b KEY (ref) COMPARE (name, amount, day, at));
            """;

    @TempDir
    static Path folder;

    private static List<String> tidyRows = List.of();

    /** {@code says} is what the summary must have; a warning is allowed only if it asks for one. */
    private record Form(String name, String file, String text, Charset charset, String properties, String says) {
        Form(String name, String text, String says) {
            this(name, text.stripLeading().matches("(?s)\uFEFF?[\\[{].*") ? "a.json" : "a.csv", text, UTF_8, "", says);
        }

        Form in(Charset other) {
            return new Form(name, file, text, other, properties, says);
        }

        Form called(String other) {
            return new Form(name, other, text, charset, properties, says);
        }

        Form with(String given) {
            return new Form(name, file, text, charset, ", " + given, says);
        }

        Run run() throws IOException {
            Files.write(folder.resolve(file), text.getBytes(charset));
            return Run.in(folder, "run", "--threads", "1", "-e", QUERIES.formatted(file, properties));
        }

        @Override
        public String toString() {
            return name;
        }
    }

    @BeforeAll
    static void runTheTidyFile() throws IOException {
        Files.writeString(folder.resolve("bank.csv"), BANK);
        Run tidy = new Form("tidy", TIDY, "").run();
        tidyRows = tidy.rows();

        assertThat(tidy.errors()).doesNotContain("note:", "warning:");
        assertThat(tidyRows)
                .hasSize(8)
                .contains("{\"ref\":\"A2\",\"more\":-19.25,\"day\":\"2024-03-04\",\"partner\":\"A2\"}");
        assertThat(tidy.errors()).contains("1 duplicate", "1 missing", "1 mismatch", "1 matched");
    }

    static Stream<Form> textForms() {
        return Stream.of(
                new Form("byte order mark", "\uFEFF" + TIDY, ""),
                new Form("UTF-16", TIDY, "is in UTF-16BE").in(UTF_16),
                new Form("UTF-16 with no mark", TIDY, "is in UTF-16LE").in(UTF_16LE),
                new Form("Windows-1252", TIDY, "is in Windows-1252").in(Charset.forName("windows-1252")),
                new Form("a named encoding", TIDY, "")
                        .in(Charset.forName("IBM850"))
                        .with("ENCODING=\"cp850\""),
                new Form("semicolons", SEMICOLONS, "separated by ';'"),
                new Form("tabs", TIDY.replace(',', '\t'), "separated by tabs"),
                new Form("bars", TIDY.replace(',', '|'), "separated by '|'"),
                new Form("sep line", "sep=~\n" + TIDY.replace(',', '~'), "a.csv:1 names the separator"),
                new Form("CRLF", TIDY.replace("\n", "\r\n"), ""),
                new Form("CR", TIDY.replace('\n', '\r'), ""),
                new Form("mixed line ends", TIDY.replace("00\n", "00\r").replace("at\n", "at\r\n"), ""),
                new Form("extension in capitals", TIDY, "").called("A.CSV"),
                new Form("JSON Lines", TIDY_JSON, ""),
                new Form("JSON with a byte order mark", "\uFEFF" + JSON_ARRAY, ""),
                new Form("JSON in UTF-16", JSON_ARRAY, "is in UTF-16BE").in(UTF_16),
                new Form("JSON with CR", TIDY_JSON.replace('\n', '\r'), ""),
                new Form("pretty-printed JSON", TIDY_JSON.replace(",", ",\n  ").replace("{", "{\n  "), ""),
                new Form("concatenated JSON", TIDY_JSON.replace("\n", ""), ""),
                new Form("concatenated arrays", TIDY_JSON.replace("{", "[{").replace("}", "}]"), ""));
    }

    static Stream<Form> layouts() {
        return Stream.of(
                new Form("title", "Statement,,,,\n,,,,\n" + TIDY, "a.csv:1 is a title, not a record: Statement"),
                new Form("comments above", "# Exported today\n# By: us, them\n" + TIDY, "a.csv:2 is a comment"),
                new Form("comment within", TIDY.replace("A4", "# checked\nA4"), "a.csv:5 is a comment"),
                new Form("code fence", "```csv\n" + TIDY + "```\n", "a.csv:7 is a comment"),
                new Form("a named header row", "a,b,c,d,e\n" + TIDY, "above line 2").with("HEADER_ROW=\"2\""),
                new Form("blank rows", "\n" + TIDY.replace("A4", "\n,,,,\nA4") + "\n\n", ""),
                new Form("trailing separator", TIDY.replace("\n", ",\n"), ""),
                new Form("spaces after separators", TIDY.replace(",", ", "), "padded with spaces"),
                new Form(
                                "padded values",
                                TIDY.replace("Dock Kiosk", " Dock Kiosk ").replace("Café Rose", "\"Café Rose \""),
                                "")
                        .with("TRIM=\"true\""),
                new Form("short rows", TIDY.replace(",,", ""), ""),
                new Form("totals", TIDY + "Total,,1227.00,,\n", "warning: a.csv:6 looks like a totals row"),
                new Form("units", HEADER + ",,EUR,,\n" + ROWS, "warning: a.csv:2 looks like a row of units"),
                new Form("group names", "Who,,What,,\n" + TIDY, "warning: a.csv:1 looks like a second header row"),
                new Form(
                        "second header",
                        HEADER + "Nr,Name,Betrag,Tag,Zeit\n" + ROWS,
                        "warning: a.csv:2 looks like a second header"),
                new Form("repeated header", TIDY.replace("A4", HEADER + "A4"), "warning: a.csv:5 looks like a second"),
                new Form("padded names", "REF ,Name\u00A0,amount,day,at \n" + ROWS, ""),
                new Form(
                        "repeated and empty names",
                        "ref,name,amount,day,at,,name\n" + ROWS,
                        "warning: The header of a.csv"));
    }

    static Stream<Form> spellings() {
        String dayFirst = dates("$3/$2/$1");
        String serials = TIDY.replace("2024-12-31 15:04:00", "45657.6277777778")
                .replace("2024-03-04 09:00:00", "45355.375")
                .replace("2024-03-05 00:30:00", "45356.0208333333")
                .replace("2024-12-31", "45657")
                .replace("2024-03-04", "45355")
                .replace("2024-03-05", "45356");
        return Stream.of(
                new Form(
                        "decimal commas",
                        SEMICOLONS.replace('.', ','),
                        "'amount' is read as numbers with a decimal comma"),
                new Form("thousands points", SEMICOLONS.replace('.', ',').replace("1234", "1.234"), "'1.234,50'"),
                new Form(
                        "thousands spaces",
                        SEMICOLONS.replace('.', ',').replace("1234", "1\u00A0234"),
                        "decimal comma"),
                new Form("thousands commas", TIDY.replace("1234.50", "\"1,234.50\""), "'1,234.50'"),
                new Form("currency signs", TIDY.replaceAll("[0-9]+\\.", "\\$$0"), "'$1234.50'"),
                new Form("negatives in parentheses", TIDY.replace("-20.25", "(20.25)"), "'(20.25)'"),
                new Form("day first", dayFirst, "'day', 'at' are read as dates with the day first"),
                new Form("dotted dates", dates("$3.$2.$1"), "day first"),
                new Form(
                        "month first",
                        dates("$2/$3/$1").replace("15:04:00", "3:04 PM").replace("00:30:00", "12:30 AM"),
                        "month first"),
                new Form("month names", dayFirst.replace("/12/", " Dec ").replace("/03/", " Mar "), "'31 Dec 2024'"),
                new Form("serials", serials, "").with("SERIAL_DATES=\"day, at\""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"textForms", "layouts", "spellings"})
    void aSavedFormGivesItsTidyTwinsRows(Form form) throws IOException {
        Run run = form.run();

        assertThat(run.rows()).as(run.errors()).containsExactlyInAnyOrderElementsOf(tidyRows);
        assertThat(run.errors()).contains(form.says(), "a: 4 read\n");
        assertThat(run.errors().contains("warning:"))
                .as(run.errors())
                .isEqualTo(form.says().startsWith("warning:"));
        assertThat(run.errors().contains("note:") && form.says().isEmpty())
                .as(run.errors())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            () WITH (DATASOURCE="d.csv", TIMESTAMP="day")                                | day                        | 2024-12-31
            () WITH (DATASOURCE="d.csv", TIMESTAMP="day", TIMESTAMP_FORMAT="dd/MM/yyyy") | day                        | 31/12/2024
            () WITH (DATASOURCE="d.csv", DATES="keep")                                   | day                        | 31/12/2024
            (day STRING) WITH (DATASOURCE="d.csv")                                       | day                        | 31/12/2024
            (day DATE) WITH (DATASOURCE="d.csv")                                         | day                        | 2024-12-31
            () WITH (DATASOURCE="d.csv")                                                 | to_date(day, 'dd/MM/yyyy') | 2024-12-31
            () WITH (DATASOURCE="d.json", TIMESTAMP="day")                               | day                        | 31 Dec 2024
            """)
    void everyWayToReadADateStillWorks(String definition, String expression, String value) throws IOException {
        Files.writeString(folder.resolve("d.csv"), "day\n31/12/2024\n");
        Files.writeString(folder.resolve("d.json"), "{\"day\": \"31 Dec 2024\"}");

        Run run = Run.in(
                folder, "run", "-e", "CREATE STREAM s " + definition + "; SELECT " + expression + " AS v FROM s");

        assertThat(run.rows()).as(run.errors()).containsExactly("{\"v\":\"" + value + "\"}");
    }

    @Test
    void aSpreadsheetsTrueIsTrueAndKeepsItsSpelling() throws IOException {
        Files.writeString(folder.resolve("paid.csv"), "paid\nTRUE\nFALSE\n");

        assertThat(Run.in(folder, "run", "-e", "SELECT * FROM 'paid.csv' WHERE paid = true")
                        .rows())
                .containsExactly("{\"paid\":\"TRUE\"}");
    }

    @Test
    void aRowThatWasTakenForTotalsCanBeKept() throws IOException {
        Run run = new Form("kept", TIDY + "Total,,5,,\n", "")
                .with("EXTRA_ROWS=\"keep\"")
                .run();

        assertThat(run.errors()).contains("a: 5 read").doesNotContain("warning:");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.csv  | [ {"ref": 1, "name": 2} ] | FORMAT="json"
            a.json | ref,name;A1,Rose          | FORMAT="csv"
            a.csv  | <!DOCTYPE html><p>404     | HTML
            a.json | <?xml version="1.0"?>     | XML
            a.csv  | %PDF-1.7                  | PDF
            a.csv  | "ref,name;A1,Rose         | a.csv:1
            """)
    void aFileThatIsNotWhatItsNameSaysIsRefused(String file, String lines, String advice) throws IOException {
        Run run = new Form("wrong", lines.replace(';', '\n'), "").called(file).run();

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains(file, advice);
    }

    private static String dates(String spelling) {
        return TIDY.replaceAll("(2024)-(..)-(..)", spelling);
    }
}
