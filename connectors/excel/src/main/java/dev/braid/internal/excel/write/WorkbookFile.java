package dev.braid.internal.excel.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.excel.cell.CellNames;
import dev.braid.internal.formats.plugin.DestinationStream;
import dev.braid.internal.formats.write.Destination;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The archive that is being written, one sheet after another. The same cells always give the same bytes. */
final class WorkbookFile implements AutoCloseable {
    static final String SHEET_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final LocalDateTime NO_PARTICULAR_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final ZipOutputStream zip;
    private final Styles styles = new Styles();
    private final List<String> sheetNames = new ArrayList<>();
    private final StringBuilder filters = new StringBuilder();

    WorkbookFile(Destination destination) {
        zip = new ZipOutputStream(new BufferedOutputStream(new DestinationStream(destination), 64 << 10));
        zip.setLevel(Deflater.BEST_SPEED);
    }

    Styles styles() {
        return styles;
    }

    /** Begins the next sheet's part. The name must need no escaping. */
    void beginSheet(String name) throws IOException {
        sheetNames.add(name);
        begin("xl/" + sheetPart(sheetNames.size()));
    }

    /** Records, where Excel looks for it, that the current sheet has a filter over so many columns and rows. */
    void noteFilter(int columns, long rows) {
        int index = sheetNames.size() - 1;
        filters.append("<definedName name=\"_xlnm._FilterDatabase\" localSheetId=\"" + index + "\" hidden=\"1\">'")
                .append(sheetNames.get(index) + "'!$A$1:$" + CellNames.letters(columns - 1) + "$" + rows)
                .append("</definedName>");
    }

    void write(CharSequence xml) throws IOException {
        zip.write(xml.toString().getBytes(UTF_8));
    }

    /** Adds the parts that list the sheets. */
    void finish() throws IOException {
        StringBuilder sheets = new StringBuilder();
        StringBuilder links = new StringBuilder(link("styles", "styles", "styles.xml"));
        StringBuilder types = new StringBuilder(type("workbook.xml", "sheet.main") + type("styles.xml", "styles"));
        for (int number = 1; number <= sheetNames.size(); number++) {
            sheets.append("<sheet name=\"" + sheetNames.get(number - 1) + "\" sheetId=\"" + number + "\" r:id=\"rId")
                    .append(number + "\"/>");
            links.append(link("rId" + number, "worksheet", sheetPart(number)));
            types.append(type(sheetPart(number), "worksheet"));
        }
        begin("xl/styles.xml");
        write(styles.xml());
        begin("xl/workbook.xml");
        write("<workbook xmlns=\"" + SHEET_NAMESPACE + "\" xmlns:r=\"" + LINKS + "\">"
                + "<bookViews><workbookView/></bookViews><sheets>" + sheets + "</sheets>"
                + (filters.isEmpty() ? "" : "<definedNames>" + filters + "</definedNames>") + "</workbook>");
        writeLinks("xl/_rels/workbook.xml.rels", links.toString());
        writeLinks("_rels/.rels", link("rId1", "officeDocument", "xl/workbook.xml"));
        begin("[Content_Types].xml");
        write("<Types xmlns=\"" + PACKAGE + "content-types\">"
                + "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                + "<Default Extension=\"xml\" ContentType=\"application/xml\"/>" + types + "</Types>");
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private void begin(String part) throws IOException {
        ZipEntry entry = new ZipEntry(part);
        entry.setTimeLocal(NO_PARTICULAR_TIME);
        zip.putNextEntry(entry);
        write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
    }

    private void writeLinks(String part, String links) throws IOException {
        begin(part);
        write("<Relationships xmlns=\"" + PACKAGE + "relationships\">" + links + "</Relationships>");
    }

    private static String sheetPart(int number) {
        return "worksheets/sheet" + number + ".xml";
    }

    private static String link(String id, String kind, String target) {
        return "<Relationship Id=\"" + id + "\" Type=\"" + LINKS + "/" + kind + "\" Target=\"" + target + "\"/>";
    }

    private static String type(String part, String kind) {
        return "<Override PartName=\"/xl/" + part + "\" ContentType=\"" + CONTENT + kind + "+xml\"/>";
    }
}
