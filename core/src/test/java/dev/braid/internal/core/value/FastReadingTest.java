package dev.braid.internal.core.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.bytes.ByteOutput;
import java.math.BigInteger;
import java.text.Normalizer;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each short cut in reading a value gives what the library does. */
class FastReadingTest {
    private final Random random = new Random(1);

    @Test
    void digitsAreReadAsBigIntegerReadsThem() {
        for (int trial = 0; trial < 50_000; trial++) {
            String text = pieces(1 + random.nextInt(21), List.of("0123456789".split("")));
            if (random.nextInt(3) == 0) {
                int at = random.nextInt(text.length());
                text = text.substring(0, at) + (char) random.nextInt(256) + text.substring(at + 1);
            }
            boolean fits = text.matches("[0-9]{1,19}") && new BigInteger(text).bitLength() < Long.SIZE;
            byte[] bytes = ("7" + text + "7-".repeat(random.nextInt(5))).getBytes(ISO_8859_1);

            assertThat(Digits.read(bytes, 1, 1 + text.length())).as(text).isEqualTo(fits ? Long.parseLong(text) : -1);
        }
    }

    @Test
    void wholeNumbersAreSpelledAsTheJdkSpellsThem() {
        LongStream everyFour = LongStream.range(0, 10_000).map(digits -> digits * 10_001);
        LongStream anySize = random.longs(20_000).map(bits -> bits >>> (1 + random.nextInt(63)));
        LongStream edges = LongStream.of(100_000_000, 10_000_000_000_000_000L, Long.MAX_VALUE);

        LongStream.concat(everyFour, LongStream.concat(anySize, edges)).forEach(value -> {
            ByteOutput out = new ByteOutput(1);
            Digits.write(value, out);
            assertThat(out).hasToString(Long.toString(value));
        });
    }

    @Test
    void stringsAndNumbersAreReadAsJacksonReadsThem() {
        List<String> parts = List.of(
                "a",
                "u",
                "\u00e9",
                "\u5317",
                "\uD83D\uDC4D",
                "\\\\",
                "\\\"",
                "\\/",
                "\\b",
                "\\f",
                "\\n",
                "\\r",
                "\\t",
                "\\u00E4",
                "\\ud83d",
                "\\udc4d",
                "\\u0000",
                "\\u005c");
        Stream<String> strings = Stream.generate(() -> '"' + pieces(random.nextInt(6), parts) + '"');
        Stream<String> numbers = Stream.of("0", "-0", "-1.50", "1e3", "1E-400", "123456789012345678901234567890");

        Stream.concat(strings.limit(5000), numbers).forEach(json -> {
            byte[] bytes = json.getBytes(UTF_8);
            assertThat(JsonText.read(bytes, 0, bytes.length))
                    .as(json)
                    .isEqualTo(JsonText.readWithParser(bytes, 0, bytes.length));
        });
    }

    @Test
    void textIsNormalizedAsTheJdkDoesIt() {
        for (int letter = 0; letter <= Character.MAX_VALUE; letter++) {
            for (String before : List.of("e", "\u0438", "\u304B", "\uAC00")) {
                String text = before + (char) letter;
                if (!Values.normalize(text).equals(Normalizer.normalize(text, Normalizer.Form.NFC))) {
                    throw new AssertionError(before + " and U+" + Integer.toHexString(letter));
                }
            }
        }
        assertThat(Values.normalize("\u304B\u3099")).isEqualTo("\u304C");
    }

    private String pieces(int count, List<String> choices) {
        return random.ints(count, 0, choices.size()).mapToObj(choices::get).collect(Collectors.joining());
    }
}
