package dev.braid.internal.diagnosis.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.key.Looseness;
import dev.braid.internal.diagnosis.result.KeyTreatment;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Keys with their spelling set aside. */
public final class LooseKeys {
    private static final Set<KeyTreatment> ALL = EnumSet.allOf(KeyTreatment.class);

    /** Where two would do the same, the one that comes first here is the one to go without. */
    private static final List<KeyTreatment> BLUNTEST_FIRST = List.of(
            KeyTreatment.TYPE,
            KeyTreatment.INNER_SPACES,
            KeyTreatment.OUTER_SPACES,
            KeyTreatment.LEADING_ZEROS,
            KeyTreatment.CASE);

    private static final Pattern FRACTION = Pattern.compile("-?\\d++\\.\\d++");

    /** Stands between the parts of a key. UTF-8 never holds it. */
    private static final byte SEPARATOR = (byte) 0xFF;

    private LooseKeys() {}

    /** Writes the loose form of a key's bytes. */
    static void write(byte[] key, int from, int to, ByteOutput out) {
        int start = from;
        for (int at = from; at < to; at++) {
            if (key[at] == SEPARATOR) {
                writePart(key, start, at, out);
                out.write(SEPARATOR);
                start = at + 1;
            }
        }
        writePart(key, start, to, out);
    }

    /** The fewest treatments that make two values one key, if they are one loosely. */
    public static Set<KeyTreatment> needed(Object first, Object second) {
        String one = Key.of(List.of(first)).toString();
        String other = Key.of(List.of(second)).toString();
        Set<KeyTreatment> needed = EnumSet.allOf(KeyTreatment.class);
        for (KeyTreatment treatment : BLUNTEST_FIRST) {
            needed.remove(treatment);
            if (!treat(one, needed).equals(treat(other, needed))) {
                needed.add(treatment);
            }
        }
        return needed;
    }

    /** Most keys are plain ids, which need not become texts. */
    private static void writePart(byte[] key, int from, int to, ByteOutput out) {
        int start = out.size();
        for (int at = from; at < to; at++) {
            byte character = key[at];
            if (character <= ' ' || character == '.' || (character == '0' && at == from)) {
                out.truncate(start);
                out.writeUtf8(treat(new String(key, from, to - from, UTF_8), ALL));
                return;
            }
            out.write(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
        }
    }

    private static String treat(String key, Set<KeyTreatment> treatments) {
        String text = key;
        for (KeyTreatment treatment : treatments) {
            text = switch (treatment) {
                case OUTER_SPACES -> trimmed(text);
                case INNER_SPACES -> text.replace(" ", "");
                case CASE -> text.toLowerCase(Locale.ROOT);
                case LEADING_ZEROS -> Looseness.withoutLeadingZeros(text);
                case TYPE -> FRACTION.matcher(text).matches() ? withoutTrailingZeros(text) : text;
            };
        }
        return text;
    }

    private static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }

    private static String withoutTrailingZeros(String fraction) {
        int end = fraction.length();
        while (fraction.charAt(end - 1) == '0') {
            end--;
        }
        return fraction.substring(0, fraction.charAt(end - 1) == '.' ? end - 1 : end);
    }
}
