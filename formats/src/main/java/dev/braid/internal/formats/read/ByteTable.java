package dev.braid.internal.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.bytes.ByteOutput;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * The fast path to UTF-8 from an encoding that has one byte for each character and agrees with ASCII. A decoder goes by
 * way of UTF-16, in long loops that run slowly until the JVM has compiled them.
 */
final class ByteTable {
    private static final int FIRST_PAST_ASCII = 0x80;
    private static final int MOST_UTF8_BYTES = 3;

    /** Short calls get compiled sooner than one long loop. */
    private static final int BYTES_AT_ONCE = 32;

    private final byte[][] spellings = new byte[FIRST_PAST_ASCII][];

    private ByteTable(String characters, byte invalid) {
        for (int index = 0; index < spellings.length; index++) {
            char character = characters.charAt(FIRST_PAST_ASCII + index);
            spellings[index] = character == '\uFFFD'
                    ? new byte[] {invalid}
                    : String.valueOf(character).getBytes(UTF_8);
        }
    }

    /** Null for any other kind of encoding. A byte that means nothing in it becomes {@code invalid}. */
    static @Nullable ByteTable of(Charset charset, byte invalid) {
        if (!charset.canEncode() || charset.newEncoder().maxBytesPerChar() > 1) {
            return null;
        }
        byte[] all = new byte[2 * FIRST_PAST_ASCII];
        for (int unit = 0; unit < all.length; unit++) {
            all[unit] = (byte) unit;
        }
        String characters = new String(all, charset);
        boolean fits =
                characters.length() == all.length && characters.startsWith(new String(all, 0, FIRST_PAST_ASCII, UTF_8));
        return fits ? new ByteTable(characters, invalid) : null;
    }

    void transcode(byte[] source, int count, ByteOutput out) {
        int at = out.claim(MOST_UTF8_BYTES * count);
        for (int from = 0; from < count; from += BYTES_AT_ONCE) {
            at = transcode(source, from, Math.min(count, from + BYTES_AT_ONCE), out.array(), at);
        }
        out.truncate(at);
    }

    private int transcode(byte[] source, int from, int to, byte[] target, int start) {
        int at = start;
        for (int index = from; index < to; index++) {
            if (source[index] >= 0) {
                target[at++] = source[index];
            } else {
                for (byte unit : spellings[source[index] + FIRST_PAST_ASCII]) {
                    target[at++] = unit;
                }
            }
        }
        return at;
    }
}
