package dev.braid.internal.formats.read;

import static dev.braid.internal.formats.text.Encodings.startsWith;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.text.Encodings;
import dev.braid.internal.formats.text.Utf8;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;

/** Tells from an input's first bytes when it is not what its name says. */
public final class Signatures {
    static final int LENGTH = 4;

    private static final int MOST_LOOKED_AT = 256;
    private static final List<String> MARKUP = List.of("<!doctype", "<html", "<?xml", "<table", "<head", "<body");

    private Signatures() {}

    /** Where UTF-8 text starts, past any byte order mark. An input that is evidently something else is refused. */
    static int textStart(String name, byte[] bytes, int size) {
        refuseBinary(name, bytes, size);
        Charset marked = Encodings.marked(bytes, size);
        if (marked != null && !marked.equals(UTF_8)) {
            throw refusal(name, "is in the " + marked.name() + " encoding", "Set ENCODING=\"" + marked.name() + "\".");
        }
        return marked == null ? 0 : 3;
    }

    static void refuseBinary(String name, byte[] bytes, int size) {
        if (startsWith(bytes, size, 0x1F, 0x8B)) {
            throw refusal(name, "is compressed with gzip", "Unpack it, or give it a name that ends in .gz.");
        }
        if (startsWith(bytes, size, 'P', 'K', 3, 4)) {
            throw refusal(
                    name,
                    "is a workbook or a zip archive, not text",
                    "Give a workbook a name that ends in .xlsx, or set FORMAT=\"xlsx\". Unpack an archive.");
        }
        if (startsWith(bytes, size, 0xD0, 0xCF, 0x11, 0xE0)) {
            throw refusal(
                    name,
                    "is an old .xls workbook or one with a password, not text",
                    "Open it in a spreadsheet, and save it as .xlsx or CSV with no password.");
        }
        // A column may be called PAR1, but a page's header starts with a control character.
        if (startsWith(bytes, size, 'P', 'A', 'R', '1', 0x15)) {
            throw refusal(
                    name,
                    "is a Parquet file, not text",
                    "Give it a name that ends in .parquet, or set FORMAT=\"parquet\".");
        }
        if (startsWith(bytes, size, '%', 'P', 'D', 'F', '-')) {
            throw refusal(name, "is a PDF document, not text", "Export the table from its source as CSV.");
        }
    }

    /** Refuses a web page or XML, which is often what a failed download leaves. */
    public static void refuseMarkup(String name, byte[] text, int size) {
        String start = start(text, size).toLowerCase(Locale.ROOT);
        for (String opening : MARKUP) {
            if (start.startsWith(opening)) {
                throw refusal(
                        name,
                        "holds HTML or XML",
                        "If it was downloaded, it may be an error page. If it is a table, open it in a spreadsheet and"
                                + " save it as CSV.");
            }
        }
    }

    /** Refuses what has a zero byte in its first line, which most binary files have and no header has. */
    public static void refuseZeroBytes(String name, byte[] text, int size) {
        for (int at = 0; at < Math.min(size, MOST_LOOKED_AT) && text[at] != '\n'; at++) {
            if (text[at] == 0) {
                throw refusal(name, "is not text", "Unpack it, or export it from its program as CSV.");
            }
        }
    }

    /** Refuses text that starts as a JSON object or an array of them does. */
    public static void refuseJson(String name, byte[] text, int size) {
        String start = start(text, size);
        start = start.startsWith("[") ? start.substring(1).stripLeading() : start;
        if (start.startsWith("{") && start.substring(1).stripLeading().startsWith("\"")) {
            throw refusal(name, "holds JSON, not CSV", "Give it a name that ends in .json, or set FORMAT=\"json\".");
        }
    }

    /** Refuses lines of which none has a brace, and the first two have a separator. */
    public static void refuseSeparatedValues(String name, byte[] text, int size) {
        String start = start(text, size);
        if (start.isEmpty() || "{[".indexOf(start.charAt(0)) >= 0) {
            return;
        }
        String whole = Utf8.decode(text, 0, size);
        int separated = 0;
        for (String line : whole.split("\n", -1)) {
            if (line.stripLeading().startsWith("{")) {
                return;
            }
            boolean hasSeparator =
                    line.contains(",") || line.contains(";") || line.contains("\t") || line.contains("|");
            separated += hasSeparator ? 1 : 0;
        }
        if (separated > 1 && !whole.contains("{\"")) {
            throw refusal(name, "holds CSV, not JSON", "Give it a name that ends in .csv, or set FORMAT=\"csv\".");
        }
    }

    private static String start(byte[] text, int size) {
        return Utf8.decode(text, 0, Math.min(size, MOST_LOOKED_AT)).stripLeading();
    }

    private static BraidException refusal(String name, String problem, String fix) {
        return new BraidException(ErrorCode.INPUT_UNREADABLE, "'" + name + "' " + problem + ".", fix);
    }
}
