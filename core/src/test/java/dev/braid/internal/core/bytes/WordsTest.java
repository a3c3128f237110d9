package dev.braid.internal.core.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WordsTest {
    private final Random random = new Random(1);

    @Test
    void comparesAsArraysDoes() {
        for (int trial = 0; trial < 20_000; trial++) {
            int length = random.nextInt(30);
            int firstAt = random.nextInt(3);
            int secondAt = random.nextInt(3);
            byte[] first = bytes(firstAt + length + random.nextInt(10));
            byte[] second = bytes(secondAt + length + random.nextInt(10));
            System.arraycopy(
                    first, firstAt, second, secondAt, random.nextBoolean() ? length : random.nextInt(length + 1));
            int expected =
                    Arrays.compareUnsigned(first, firstAt, firstAt + length, second, secondAt, secondAt + length);

            assertThat(Integer.signum(Words.compare(first, firstAt, second, secondAt, length)))
                    .isEqualTo(Integer.signum(expected));
        }
    }

    @Test
    void aLooseCopyChangesNothingBeforeItOrFarAfterIt() {
        for (int trial = 0; trial < 20_000; trial++) {
            int length = random.nextInt(25);
            int from = random.nextInt(5);
            int at = random.nextInt(5);
            byte[] source = bytes(from + length + random.nextInt(20));
            byte[] target = bytes(at + length + random.nextInt(30));
            byte[] expected = target.clone();
            System.arraycopy(source, from, expected, at, length);

            Words.copyLoosely(source, from, target, at, length);

            int looseEnd = Math.min(target.length, at + Math.max(length, Words.LOOSE_BYTES));
            System.arraycopy(target, at + length, expected, at + length, looseEnd - at - length);
            assertThat(target).isEqualTo(expected);
        }
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }
}
