package dev.braid.internal.core.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void digitsAreReadAsTheLibraryReadsThem(int seed) {
        Random random = new Random(seed);
        for (int trial = 0; trial < 20_000; trial++) {
            byte[] bytes = new byte[1 + random.nextInt(21)];
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = (byte) (random.nextInt(25) == 0 ? random.nextInt(256) : '0' + random.nextInt(10));
            }
            String text = new String(bytes, ISO_8859_1);
            boolean fits = text.matches("[0-9]{1,19}") && new BigInteger(text).bitLength() < Long.SIZE;

            assertThat(Digits.read(bytes, 0, bytes.length)).as(text).isEqualTo(fits ? Long.parseLong(text) : -1);
        }
    }
}
