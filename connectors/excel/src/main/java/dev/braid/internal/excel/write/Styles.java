package dev.braid.internal.excel.write;

import dev.braid.internal.formats.report.RowMarks;
import java.util.LinkedHashMap;
import java.util.Map;

/** The styles that a workbook's cells have used so far. Each is a look and a number format. */
final class Styles {
    /** The numbers are indexes into the fonts and fills below. */
    enum Look {
        PLAIN(0, 0),
        HEADER(1, 2),
        HEADER_OF_COUNTS(1, 2),
        TITLE(2, 0),
        DUPLICATE(3, 3),
        DIFFERING(1, 4),
        DIFFERING_IN_DUPLICATE(4, 4);

        private final int font;
        private final int fill;

        Look(int font, int fill) {
            this.font = font;
            this.fill = fill;
        }

        static Look of(RowMarks marks, String column) {
            if (marks.differs(column)) {
                return marks.isRed() ? DIFFERING_IN_DUPLICATE : DIFFERING;
            }
            return marks.isRed() ? DUPLICATE : PLAIN;
        }
    }

    static final String GENERAL = "General";

    /** The ids below it are for the formats that are built in. */
    private static final int FIRST_OWN_FORMAT = 164;

    private static final String FONTS_AND_FILLS = """
            <fonts count="5">
            <font><sz val="11"/><name val="Calibri"/></font>
            <font><b/><sz val="11"/><name val="Calibri"/></font>
            <font><b/><sz val="13"/><name val="Calibri"/></font>
            <font><sz val="11"/><color rgb="FF9C0006"/><name val="Calibri"/></font>
            <font><b/><sz val="11"/><color rgb="FF9C0006"/><name val="Calibri"/></font>
            </fonts>
            <fills count="5">
            <fill><patternFill patternType="none"/></fill>
            <fill><patternFill patternType="gray125"/></fill>
            <fill><patternFill patternType="solid"><fgColor rgb="FFE3E8EF"/></patternFill></fill>
            <fill><patternFill patternType="solid"><fgColor rgb="FFFFC7CE"/></patternFill></fill>
            <fill><patternFill patternType="solid"><fgColor rgb="FFFFE699"/></patternFill></fill>
            </fills>
            <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
            <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
            """;

    private static final String TO_THE_RIGHT = " applyAlignment=\"1\"><alignment horizontal=\"right\"/></xf>";

    private record Style(Look look, String format) {}

    private final Map<Style, Integer> indexes = new LinkedHashMap<>(Map.of(new Style(Look.PLAIN, GENERAL), 0));

    int indexOf(Look look, String format) {
        return indexes.computeIfAbsent(new Style(look, format), style -> indexes.size());
    }

    /** The content of the part. */
    String xml() {
        Map<String, Integer> ids = new LinkedHashMap<>();
        StringBuilder styles = new StringBuilder();
        for (Style style : indexes.keySet()) {
            int id = style.format().equals(GENERAL)
                    ? 0
                    : ids.computeIfAbsent(style.format(), format -> FIRST_OWN_FORMAT + ids.size());
            styles.append("<xf numFmtId=\"" + id + "\" fontId=\"" + style.look().font + "\" fillId=\""
                            + style.look().fill)
                    .append("\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\" applyFill=\"1\"")
                    .append(style.look() == Look.HEADER_OF_COUNTS ? TO_THE_RIGHT : "/>");
        }
        StringBuilder formats = new StringBuilder();
        ids.forEach((code, id) -> formats.append(
                "<numFmt numFmtId=\"" + id + "\" formatCode=\"" + code.replace("\"", "&quot;") + "\"/>"));
        return "<styleSheet xmlns=\"" + WorkbookFile.SHEET_NAMESPACE + "\">"
                + (ids.isEmpty() ? "" : "<numFmts count=\"" + ids.size() + "\">" + formats + "</numFmts>")
                + FONTS_AND_FILLS
                + "<cellXfs count=\"" + indexes.size() + "\">" + styles + "</cellXfs>"
                + "<cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles>"
                + "</styleSheet>";
    }
}
