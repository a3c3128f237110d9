package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** LibreOffice saves what Braid reads, and opens what Braid writes. */
class LibreOfficeIT {
    private static final String JOIN = "SELECT * FROM '%s' AS a FULL JOIN 'bank.csv' AS b USING (account)";
    private static final String RECONCILE = "SELECT * FROM RECONCILE('%s' AS a KEY (account),"
            + " 'bank.csv' AS b KEY (account) COMPARE (balance, opened))";

    /** Commas, double quotes, UTF-8, quotes round all text, values as they are shown, and every sheet. */
    private static final String AS_SHOWN =
            "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,true,false,false,-1";

    @TempDir
    static Path folder;

    @BeforeAll
    static void saveWorkbooks() throws IOException, InterruptedException {
        String sheets = Repository.read(Path.of("cli/src/test/resources/workbooks/accounts.fods"));
        Files.writeString(folder.resolve("from1900.fods"), sheets);
        Files.writeString(folder.resolve("from1904.fods"), sheets.replace("1899-12-30", "1904-01-01"));
        Files.writeString(folder.resolve("tidy.csv"), """
                account,name,opened,balance
                00042,Zoë,2024-12-31,0.30
                00007,Ann,1999-02-28,1234.50
                00007,Ann B,2024-02-29,
                00900,Li,2024-01-01,20.00
                """);
        Files.writeString(folder.resolve("bank.csv"), """
                account,opened,balance,memo
                00042,2024-12-31,0.3,=1+1
                00007,1999-02-28,1234.5,<b>
                00900,2024-01-01,21.00,12345678901234567890
                00001,2020-05-05,1,
                """);
        convert("xlsx", "from1900.fods", "from1904.fods");
    }

    @ParameterizedTest
    @ValueSource(strings = {"from1900.xlsx", "from1904.xlsx"})
    void aWorkbookGivesWhatItsTidyTwinDoes(String workbook) {
        for (String query : List.of(JOIN, RECONCILE)) {
            Run run = Run.in(folder, "run", "-e", query.formatted(workbook));

            assertThat(run.rows())
                    .as(run.errors())
                    .isNotEmpty()
                    .isEqualTo(Run.in(folder, "run", "-e", query.formatted("tidy.csv"))
                            .rows());
            assertThat(run.errors())
                    .contains("the others are 'Notes'", workbook + ":8 looks like a totals row", "at D6");
        }
    }

    @Test
    void twoSheetsOfOneWorkbookAreTwoInputs() {
        Run run = Run.in(
                folder,
                "run",
                "-e",
                "SELECT name FROM 'from1900.xlsx' WITH (SHEET='1') WHERE account = '00900'"
                        + " UNION ALL SELECT note AS name FROM 'from1900.xlsx' WITH (SHEET='Notes')");

        assertThat(run.rows())
                .as(run.errors())
                .containsExactlyInAnyOrder("{\"name\":\"Li\"}", "{\"name\":\"checked\"}");
    }

    @Test
    void anOldWorkbookIsNamedAsThat() throws IOException, InterruptedException {
        convert("xls", "from1900.fods");
        Run run = Run.in(folder, "run", "-e", "SELECT * FROM 'from1900.xls'");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains("old .xls format", "save it as .xlsx");
    }

    @Test
    void aReportOpensWithItsRowsSummaryAndColours() throws IOException, InterruptedException {
        Run run = Run.in(folder, "run", "-e", RECONCILE.formatted("from1900.xlsx"), "--output", "report.xlsx");
        assertThat(run.status()).as(run.errors()).isZero();
        convert(AS_SHOWN, "report.xlsx");
        convert("html", "report.xlsx");

        assertThat(Files.readString(folder.resolve("report-Rows.csv")))
                .contains("\"00042\",\"Zoë\",2024-12-31,0.30,2024-12-31,0.3,\"=1+1\",", "\"12345678901234567890\"");
        assertThat(Files.readString(folder.resolve("report-Summary.csv")))
                .contains("\"duplicate\",1", "\"mismatch\",1", "\"report.xlsx\",4", "looks like a totals row");
        String page = Files.readString(folder.resolve("report.html"));
        assertThat(cellsIn("#FFE699", page)).startsWith("20.00", "21.00").hasSize(3);
        assertThat(cellsIn("#FFC7CE", page))
                .startsWith("00007", "Ann")
                .contains("duplicate", "TRUE")
                .doesNotContain("00042");
    }

    private static List<String> cellsIn(String colour, String page) {
        return Pattern.compile("<td[^>]*bgcolor=\"" + colour + "\"[^>]*>(.*?)</td>")
                .matcher(page)
                .results()
                .map(cell -> cell.group(1).replaceAll("<[^>]*>", ""))
                .toList();
    }

    private static void convert(String format, String... files) throws IOException, InterruptedException {
        String profile = "-env:UserInstallation=" + folder.resolve("profile").toUri();
        Stream<String> options = Stream.of(profile, "--headless", "--convert-to", format);
        Programs.run(folder, "soffice", Stream.concat(options, Stream.of(files)).toArray(String[]::new));
    }
}
