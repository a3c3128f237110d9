package dev.braid.internal.excel.read;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.formats.csv.CsvOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * The sheet of one workbook that a source reads.
 *
 * @param table null if the sheet is empty
 * @param hasOthers whether the workbook has other sheets too
 */
record ChosenSheet(Workbook.Sheet sheet, @Nullable SheetTable table, boolean hasOthers) {
    /** The one that SHEET names, or else the first that is visible and not empty. */
    static ChosenSheet of(String file, Workbook workbook, Endpoint endpoint, Environment environment)
            throws IOException, XMLStreamException {
        List<Workbook.Sheet> sheets = workbook.sheets();
        if (sheets.isEmpty()) {
            throw new BraidException(
                    ErrorCode.INPUT_UNREADABLE,
                    "'" + file + "' has no sheet of cells.",
                    "Check that it is the right file.");
        }
        EndpointSettings settings = new EndpointSettings(endpoint);
        CsvOptions options = CsvOptions.of(endpoint);
        Optional<String> wanted = settings.text("SHEET");
        Workbook.Sheet chosen = wanted.isPresent() ? named(wanted.get(), file, sheets) : firstInUse(workbook);
        if (wanted.isEmpty() && sheets.size() > 1) {
            List<Workbook.Sheet> others = new ArrayList<>(sheets);
            others.remove(chosen);
            environment.warn(file + " has " + sheets.size() + " sheets, and only '" + chosen.name()
                    + "' was read. Set SHEET to choose; the others are " + list(others) + ".");
        }
        long headerLine = options.headerLine();
        List<SheetRow> first = rowsFrom(headerLine, SheetTable.ROWS_JUDGED, new SheetRows(workbook, chosen));
        if (first.isEmpty() && headerLine > 1) {
            throw settings.invalid("HEADER_ROW", "is past the last row of '" + file + "'", "Count rows from 1.");
        }
        SheetTable table = first.isEmpty() ? null : new SheetTable(file, first, options);
        return new ChosenSheet(chosen, table, sheets.size() > 1);
    }

    private static Workbook.Sheet named(String wanted, String file, List<Workbook.Sheet> sheets) {
        for (Workbook.Sheet sheet : sheets) {
            if (sheet.name().equals(wanted)) {
                return sheet;
            }
        }
        for (Workbook.Sheet sheet : sheets) {
            if (Spelling.fold(sheet.name()).equals(Spelling.fold(wanted))) {
                return sheet;
            }
        }
        if (wanted.matches("[1-9]\\d{0,5}") && Integer.parseInt(wanted) <= sheets.size()) {
            return sheets.get(Integer.parseInt(wanted) - 1);
        }
        throw new BraidException(
                ErrorCode.INVALID_PROPERTY,
                "'" + file + "' has no sheet '" + wanted + "'.",
                "Its sheets are " + list(sheets) + ". Give a name, or a number from 1.");
    }

    private static Workbook.Sheet firstInUse(Workbook workbook) throws IOException, XMLStreamException {
        for (Workbook.Sheet sheet : workbook.sheets()) {
            if (!sheet.isHidden() && new SheetRows(workbook, sheet).next() != null) {
                return sheet;
            }
        }
        return workbook.sheets().get(0);
    }

    private static List<SheetRow> rowsFrom(long line, int most, SheetRows sheet) throws XMLStreamException {
        List<SheetRow> rows = new ArrayList<>();
        for (SheetRow row = sheet.next(); row != null && rows.size() < most; row = sheet.next()) {
            if (row.line() >= line) {
                rows.add(row);
            }
        }
        return rows;
    }

    private static String list(List<Workbook.Sheet> sheets) {
        return sheets.stream()
                .map(sheet -> "'" + sheet.name() + "'" + (sheet.isHidden() ? " (hidden)" : ""))
                .collect(Collectors.joining(", "));
    }
}
