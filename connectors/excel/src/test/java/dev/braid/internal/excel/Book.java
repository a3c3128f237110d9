package dev.braid.internal.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Environment;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.read.Records;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A workbook's parts, written out by hand. */
final class Book {
    private final Map<String, String> sheets = new LinkedHashMap<>();
    private String settings = "";
    private String strings = "";
    private String formats = "";

    /** Each row has its cells between bars: text, a number, or a cell's XML. An empty row is blank. */
    Book sheet(String name, String... rows) {
        StringBuilder xml = new StringBuilder();
        for (String row : rows) {
            xml.append("<row>");
            for (String cell : row.split("\\|", -1)) {
                xml.append(cellOf(cell));
            }
            xml.append("</row>");
        }
        sheets.put(name, "<worksheet><sheetData>" + xml + "</sheetData></worksheet>");
        return this;
    }

    Book from1904() {
        settings = "<workbookPr date1904='1'/>";
        return this;
    }

    Book strings(String items) {
        strings = items;
        return this;
    }

    /** Gives style 1 this format. */
    Book format(String code) {
        formats = "<numFmts><numFmt numFmtId='14' formatCode='" + code + "'/></numFmts>";
        return this;
    }

    /** A sheet whose name starts with "Secret" is hidden. */
    Path saveAs(Path file) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        StringBuilder list = new StringBuilder();
        StringBuilder links = new StringBuilder(link("styles", "styles.xml") + link("sharedStrings", "/xl/Texts.xml"));
        sheets.forEach((name, xml) -> {
            String part = "sheet" + parts.size() + ".xml";
            String state = name.startsWith("Secret") ? "hidden" : "visible";
            parts.put("xl/" + part, xml);
            list.append("<sheet name='%s' state='%s' r:id='%s'/>".formatted(name, state, part));
            links.append(link("worksheet", part));
        });
        parts.put("xl/texts.xml", "<sst>" + strings + "</sst>");
        parts.put(
                "xl/styles.xml", "<styleSheet>" + formats + "<cellXfs><xf/><xf numFmtId='14'/></cellXfs></styleSheet>");
        parts.put("xl/book.xml", "<workbook xmlns:r='r'>" + settings + "<sheets>" + list + "</sheets></workbook>");
        parts.put("xl/_rels/book.xml.rels", "<Relationships>" + links + "</Relationships>");
        parts.put("_rels/.rels", "<Relationships>" + link("officeDocument", "xl/book.xml") + "</Relationships>");
        return zip(parts, file);
    }

    static Path zip(Map<String, String> parts, Path file) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }

    static Records open(Path file, Environment environment, String... properties) {
        List<FormatPlugin.InputFile> files = List.of(new FormatPlugin.InputFile("book.xlsx", file));
        return new ExcelPlugin().read(files, TestEnvironment.endpoint("book", file, properties), environment);
    }

    /** The columns, and then each record. */
    static List<String> read(Path file, Environment environment, String... properties) {
        Records records = open(file, environment, properties);
        List<String> names = records.columns().orElse(List.of());
        Selection all = Transcript.select(Selection.Reading.DETECTED, names);
        List<String> lines = new ArrayList<>(List.of(names.toString()));
        lines.addAll(new Transcript(all).readAll(records.read(0, all)).entries);
        return lines;
    }

    private static String cellOf(String cell) {
        if (cell.isEmpty() || cell.startsWith("<")) {
            return cell.isEmpty() ? "<c/>" : cell;
        }
        return cell.matches("[\\d.]+")
                ? "<c><v>" + cell + "</v></c>"
                : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
    }

    private static String link(String kind, String target) {
        return "<Relationship Id='%s' Type='any/%s' Target='%s'/>".formatted(target, kind, target);
    }
}
