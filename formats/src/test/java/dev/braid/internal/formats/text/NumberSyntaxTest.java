package dev.braid.internal.formats.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class NumberSyntaxTest {
    private static final Pattern NUMBER =
            Pattern.compile("-?+(?>0|[1-9][0-9]*)(?>\\.[0-9]+|(?!\\.))(?>[eE][-+]?[0-9]+|(?![eE]))");

    @Test
    void endsANumberWhereTheGrammarDoes() {
        Random random = new Random(1);
        for (int trial = 0; trial < 50_000; trial++) {
            StringBuilder text = new StringBuilder();
            for (int left = random.nextInt(40); left > 0; left--) {
                int choice = random.nextInt(20);
                text.append(
                        choice < 17
                                ? (char) ('0' + random.nextInt(10))
                                : choice < 19 ? "-+..eE".charAt(random.nextInt(6)) : (char) random.nextInt(256));
            }
            Matcher number = NUMBER.matcher(text.append(','));

            assertThat(NumberSyntax.numberEnd(text.toString().getBytes(ISO_8859_1), 0))
                    .as(text.toString())
                    .isEqualTo(number.lookingAt() ? number.end() : -1);
        }
    }
}
