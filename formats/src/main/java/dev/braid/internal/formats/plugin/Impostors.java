package dev.braid.internal.formats.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;

/** Names a file whose content is not what its extension says. */
public final class Impostors {
    /** How many of the first bytes are worth showing. */
    public static final int START_BYTES = 512;

    private Impostors() {}

    /** {@code expected} is such as "a workbook". */
    public static BraidException refusal(String name, String expected, byte[] start) {
        String text = new String(start, ISO_8859_1);
        String opening = text.replace("\u00EF\u00BB\u00BF", "").stripLeading();
        boolean isWideText = text.startsWith("\u00FF\u00FE") || text.startsWith("\u00FE\u00FF");
        if (text.startsWith("PAR1")) {
            return refusal(name, expected, "Parquet", readAs("parquet"));
        }
        if (text.startsWith("PK\3\4")) {
            return refusal(name, expected, "a workbook or a zip archive", "Unpack it, or set FORMAT=\"xlsx\".");
        }
        if (text.startsWith("\u001F\u008B")) {
            return refusal(name, expected, "gzip data", "Unpack it first.");
        }
        if (text.startsWith("%PDF")) {
            return refusal(name, expected, "a PDF document", "Export the data again, as CSV.");
        }
        if (opening.startsWith("<")) {
            return refusal(name, expected, "HTML or XML", "Open it in a spreadsheet program, and save it as .xlsx.");
        }
        if (!isWideText && text.chars().anyMatch(code -> code < '\t')) {
            return refusal(name, expected, "some other binary data", "Check where it came from, and fetch it again.");
        }
        return opening.startsWith("{") || opening.startsWith("[")
                ? refusal(name, expected, "JSON", readAs("json"))
                : refusal(name, expected, "text", readAs("csv"));
    }

    public static BraidException refusal(String name, String expected, String found, String fix) {
        return new BraidException(
                ErrorCode.INPUT_UNREADABLE, "'" + name + "' is not " + expected + ": it holds " + found + ".", fix);
    }

    private static String readAs(String format) {
        return "End its name in ." + format + ", or set FORMAT=\"" + format + "\".";
    }
}
