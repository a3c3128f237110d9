package dev.braid.internal.formats.read;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;

/** Tells from an input's first bytes whether it is UTF-8 text. */
final class Signatures {
    static final int LENGTH = 4;

    private Signatures() {}

    /** Where the text starts, past any byte order mark. An input that is evidently something else is refused. */
    static int textStart(String name, byte[] bytes, int size) {
        if (startsWith(bytes, size, 0xEF, 0xBB, 0xBF)) {
            return 3;
        }
        if (startsWith(bytes, size, 0xFF, 0xFE) || startsWith(bytes, size, 0xFE, 0xFF) || isWideAscii(bytes, size)) {
            throw refusal(name, "is in the UTF-16 or UTF-32 encoding", "Save it as UTF-8, or convert it with iconv.");
        }
        if (startsWith(bytes, size, 0x1F, 0x8B)) {
            throw refusal(name, "is compressed with gzip", "Unpack it, or give it a name that ends in .gz.");
        }
        if (startsWith(bytes, size, 'P', 'K', 3, 4) || startsWith(bytes, size, 0xD0, 0xCF, 0x11, 0xE0)) {
            throw refusal(name, "is a workbook or a zip archive, not text", "Save its contents as CSV in UTF-8.");
        }
        return 0;
    }

    private static boolean isWideAscii(byte[] bytes, int size) {
        if (size < LENGTH) {
            return false;
        }
        boolean evenAreZero = bytes[0] == 0 && bytes[2] == 0;
        boolean oddAreZero = bytes[1] == 0 && bytes[3] == 0;
        return evenAreZero != oddAreZero;
    }

    private static boolean startsWith(byte[] bytes, int size, int... signature) {
        for (int at = 0; at < signature.length; at++) {
            if (at >= size || (bytes[at] & 0xFF) != signature[at]) {
                return false;
            }
        }
        return true;
    }

    private static BraidException refusal(String name, String problem, String fix) {
        return new BraidException(ErrorCode.INPUT_UNREADABLE, "'" + name + "' " + problem + ".", fix);
    }
}
