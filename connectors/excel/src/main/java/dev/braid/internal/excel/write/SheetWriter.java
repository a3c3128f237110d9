package dev.braid.internal.excel.write;

import dev.braid.internal.excel.cell.CellNames;
import dev.braid.internal.excel.cell.Escapes;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one sheet, cell by cell. */
final class SheetWriter {
    private static final int BUFFERED_CHARACTERS = 32 << 10;

    /** At three bytes each a part stays under 4 GiB, past which Excel does not read the JDK's archives. */
    private static final long MOST_CHARACTERS = 1_300_000_000;

    private final WorkbookFile file;
    private final String name;
    private final boolean isTable;
    private final int columnCount;
    private final LongTexts longTexts;
    private final StringBuilder xml = new StringBuilder();
    private long written;
    private int line;
    private int column;

    /** A table's first row is its header, which stays in view and has filters. Widths are in characters. */
    SheetWriter(WorkbookFile file, String name, List<Integer> widths, boolean isTable, LongTexts longTexts)
            throws IOException {
        this.file = file;
        this.name = name;
        this.isTable = isTable && !widths.isEmpty();
        this.columnCount = widths.size();
        this.longTexts = longTexts;
        file.beginSheet(name);
        xml.append("<worksheet xmlns=\"" + WorkbookFile.SHEET_NAMESPACE + "\">")
                .append("<sheetPr><pageSetUpPr fitToPage=\"1\"/></sheetPr><sheetViews><sheetView workbookViewId=\"0\"")
                .append(
                        this.isTable
                                ? "><pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/>"
                                : " showGridLines=\"0\">")
                .append("</sheetView></sheetViews>");
        for (int number = 1; number <= columnCount; number++) {
            xml.append(number == 1 ? "<cols>" : "")
                    .append("<col min=\"" + number + "\" max=\"" + number + "\" width=\"" + widths.get(number - 1))
                    .append("\" customWidth=\"1\"/>")
                    .append(number == columnCount ? "</cols>" : "");
        }
        xml.append("<sheetData>");
    }

    /** Whether a sheet that may have so many rows can take another. */
    boolean hasRoom(int mostRows) {
        return line < mostRows && written < MOST_CHARACTERS;
    }

    void beginRow() throws IOException {
        if (xml.length() >= BUFFERED_CHARACTERS) {
            file.write(xml);
            written += xml.length();
            xml.setLength(0);
        }
        xml.append(line == 0 ? "" : "</row>").append("<row r=\"").append(++line).append("\">");
        column = 0;
    }

    /** Adds the row's next cell, which may be empty. */
    void add(@Nullable Cell cell, Styles.Look look) {
        String letters = CellNames.letters(column++);
        if (cell == null && look == Styles.Look.PLAIN) {
            return;
        }
        xml.append("<c r=\"").append(letters).append(line);
        xml.append("\" s=\"").append(file.styles().indexOf(look, cell == null ? Styles.GENERAL : cell.format()));
        if (cell == null) {
            xml.append("\"/>");
        } else if (cell.type() == Cell.Type.TEXT) {
            String text = cell.content();
            xml.append("\" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
            Escapes.encode(LongTexts.fits(text) ? text : longTexts.cut(text, name, letters + line), xml);
            xml.append("</t></is></c>");
        } else {
            xml.append(cell.type() == Cell.Type.BOOLEAN ? "\" t=\"b\"><v>" : "\"><v>");
            xml.append(cell.content()).append("</v></c>");
        }
    }

    void end() throws IOException {
        xml.append(line == 0 ? "" : "</row>").append("</sheetData>");
        if (isTable) {
            xml.append("<autoFilter ref=\"A1:" + CellNames.letters(columnCount - 1) + line + "\"/>");
            file.noteFilter(columnCount, line);
        }
        file.write(xml.append("<pageSetup orientation=\"landscape\" fitToHeight=\"0\"/></worksheet>"));
    }
}
