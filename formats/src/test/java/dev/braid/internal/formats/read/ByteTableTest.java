package dev.braid.internal.formats.read;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.bytes.ByteOutput;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteTableTest {
    private static final byte INVALID = (byte) 0xFF;

    @Test
    void agreesWithTheDecoderOfEveryEncodingThatItTakes() {
        byte[] bytes = new byte[5000];
        new Random(1).nextBytes(bytes);
        List<String> taken = new ArrayList<>();
        for (Charset charset : Charset.availableCharsets().values()) {
            ByteTable table = ByteTable.of(charset, INVALID);
            if (table != null) {
                ByteOutput out = new ByteOutput(16);
                table.transcode(bytes, bytes.length, out);
                // Both put the replacement character for what is invalid.
                assertThat(out.toString()).as(charset.name()).isEqualTo(new String(bytes, charset));
                taken.add(charset.name());
            }
        }
        assertThat(taken)
                .contains("windows-1252", "windows-1251", "ISO-8859-2")
                .doesNotContain(UTF_8.name(), UTF_16.name(), "Shift_JIS", "IBM037");
    }

    @Test
    void aByteThatMeansNothingStaysInvalid() {
        ByteOutput out = new ByteOutput(16);

        ByteTable.of(Charset.forName("windows-1252"), INVALID).transcode(new byte[] {'a', (byte) 0x81}, 2, out);

        assertThat(out.toByteArray()).containsExactly('a', INVALID);
    }
}
