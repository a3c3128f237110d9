package dev.braid.internal.core.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.internal.core.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BoundedRegexTest {
    private static final String[] PIECES =
            ("a b . ( ( ) ) ) (?: (?= (?! (?<= (?> (?<n> (?i) (?x) (?-x) | | * + ? {2} {0,1} [ [^ ] ]"
                            + " && ^ $ \\b \\1 \\k<n> \\( \\[ \\Q \\E \\p{L} \\x{61} \\c( # \n \t")
                    .split(" ", -1);

    static Stream<String> endless() {
        return Stream.of(
                "(.*a){30}b",
                "(|)".repeat(60) + "(?!)",
                "(?x) # [\n" + "( | )".repeat(60) + "(?!)",
                "^?".repeat(60) + "(?!)",
                "()" + "\\1?".repeat(60) + "(?!)",
                "b?" + "{0,1}".repeat(60) + "(?!)",
                "(?:(?:(?:){9999}){9999}){9999}",
                "(?:){2000000000}(?!)");
    }

    @ParameterizedTest
    @MethodSource("endless")
    void backtrackingEndsWhetherOrNotItReadsTheText(String pattern) {
        Steps few = new Steps("regular expression", 0);
        few.take(49_900_000);

        assertThatThrownBy(() -> BoundedRegex.compile(pattern)
                        .matcher("a".repeat(60), few)
                        .find())
                .hasMessageContaining("too many steps");
    }

    @Test
    void likeAndJsonPathAreBoundedToo() {
        assertThatThrownBy(() -> Like.matches("a".repeat(40_000), "%" + "a".repeat(20_000) + "b"))
                .hasMessageContaining("LIKE pattern takes too many steps");

        Object people = List.of(Map.of("name", "Ada"), Map.of("name", "a".repeat(60)));
        assertThat(new JsonSearch("$[?(@.name =~ /ad./i)].name").findIn(people)).isEqualTo(List.of("Ada"));
        assertThatThrownBy(() -> new JsonSearch("$[?(@.name =~ /(?:){2000000000}b/)]").findIn(people))
                .hasMessageContaining("too many steps");
        assertThatThrownBy(() -> new JsonSearch("$[?(/a/ =~ @.name)]")).hasMessageContaining("@.name =~ /pattern/");
    }

    @Test
    void aFlagEndsWithItsGroup() {
        assertThat(spans(BoundedRegex.compile("(?:|z|z|z|z)((?x))? {0,1}a").matcher("a")))
                .containsExactly("0-1");
    }

    @Test
    void aLongTextHasMoreSteps() {
        Steps steps = new Steps("regular expression", 1_000_000);
        steps.take(140_000_000);

        assertThat(BoundedRegex.compile("(x|y)[0-9]+")
                        .matcher("a".repeat(999_998) + "y1", steps)
                        .find())
                .isTrue();
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2})
    void countersChangeNoMatch(long seed) {
        Random random = new Random(seed);
        int compared = 0;
        for (int trial = 0; trial < (Boolean.getBoolean("braid.long") ? 3_000_000 : 5000); trial++) {
            // The alternatives at the start are enough for it to be given counters.
            String pattern = "(?:|z|z|z|z)" + some(random, 9, PIECES);
            Pattern plain;
            try {
                plain = Pattern.compile(pattern);
            } catch (PatternSyntaxException e) {
                continue;
            }
            String text = some(random, 12, "a", "a", "b", "A", "(", ")", "?", "=", "|", "^", " ", "]", "#");
            assertThat(spans(BoundedRegex.compile(pattern).matcher(text)))
                    .as("%s on %s", pattern, text)
                    .isEqualTo(spans(plain.matcher(text)));
            compared++;
        }
        assertThat(compared).isGreaterThan(300);
    }

    private static List<String> spans(Matcher matcher) {
        try {
            return BoundedRegex.attempt(() -> matcher.results()
                    .map(found -> found.start() + "-" + found.end())
                    .toList());
        } catch (ValueException e) {
            return List.of(e.problem());
        }
    }

    private static String some(Random random, int most, String... pieces) {
        return random.ints(1 + random.nextInt(most), 0, pieces.length)
                .mapToObj(index -> pieces[index])
                .collect(Collectors.joining());
    }
}
