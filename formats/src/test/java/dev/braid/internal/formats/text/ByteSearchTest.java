package dev.braid.internal.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.bytes.Words;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
    @Test
    void theFirstMarkIsRightForEveryPairOfBytes() {
        byte[] bytes = "xxxxxxxx".getBytes(UTF_8);
        for (int pair = 0; pair < 1 << 16; pair++) {
            bytes[3] = (byte) pair;
            bytes[4] = (byte) (pair >> 8);
            int expected = !isPlain(bytes[3]) ? 3 : !isPlain(bytes[4]) ? 4 : 8;

            assertThat(ByteSearch.firstMarked(ByteSearch.markNotPlain(Words.getLong(bytes, 0))))
                    .isEqualTo(expected);
        }
    }

    @Test
    void utf8IsValidExactlyWhenTheJdkKeepsIt() {
        for (int pair = 0x8000; pair < 1 << 16; pair++) {
            int lead = pair >> 8;
            int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
            byte[] character = Arrays.copyOf(new byte[] {(byte) lead, (byte) pair, (byte) 0x80, (byte) 0x80}, length);
            boolean valid = Arrays.equals(character, new String(character, UTF_8).getBytes(UTF_8));

            assertThat(Utf8.characterEnd(Arrays.copyOf(character, length + 1), 0))
                    .isEqualTo(valid ? length : -1);
        }
    }

    private static boolean isPlain(byte character) {
        return character >= ' ' && character <= '~' && character != '"' && character != '\\';
    }
}
