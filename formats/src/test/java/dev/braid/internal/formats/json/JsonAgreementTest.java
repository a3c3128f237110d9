package dev.braid.internal.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.testing.BytesInput;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.Transcript;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the hand-written scanner to Jackson. */
class JsonAgreementTest {
    private static final Selection SELECTION =
            Transcript.wholeRecordAnd("a", "A", "é", "a_name_longer_than_two_words", "q\"", "absent");

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Boolean.getBoolean("braid.long") ? 300 : 12);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void linesDecodeAsJacksonDecodesThemHoweverTheyAreCut(int seed) {
        Random random = new Random(seed);
        RandomJson json = new RandomJson(random, " \t\r");
        JacksonDecoder jackson = new JacksonDecoder(0, SELECTION, Limits.STANDARD);
        Transcript expected = new Transcript(SELECTION);
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (int line = 1; line <= 1500; line++) {
            byte[] record = line > 1 && random.nextBoolean()
                    ? json.damaged()
                    : json.object().getBytes(UTF_8);
            jackson.decode(record, 0, record.length, line, expected);
            content.writeBytes(record);
            content.writeBytes("\r\n".getBytes(UTF_8));
        }

        assertThat(expected.details).hasSizeBetween(300, 800);
        assertThat(read(BytesInput.whole(content.toByteArray())).exactly).isEqualTo(expected.exactly);
        assertThat(read(BytesInput.inPieces(content.toByteArray(), seed * 7)).exactly)
                .isEqualTo(expected.exactly);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void validRecordsKeepTheirValuesWithoutTheFallback(int seed) {
        RandomJson json = new RandomJson(new Random(seed), " \t\r");
        JsonDecoder decoder = new JsonDecoder(0, SELECTION, Limits.STANDARD, false);
        Transcript found = new Transcript(SELECTION);
        for (int index = 0; index < 500; index++) {
            byte[] line = (json.object() + "\n").getBytes(UTF_8);
            decoder.line(Arrays.copyOf(line, line.length + Block.PADDING), 0, 1, found);

            Map<?, ?> expected = (Map<?, ?>) JsonText.read(line, 0, line.length);
            assertThat(found.rows.get(index).value(SELECTION.width() - 1)).isEqualTo(expected);
            if (expected.containsKey("a")) {
                assertThat(found.rows.get(index).value(0)).isEqualTo(expected.get("a"));
            }
        }
        assertThat(decoder.hasFallenBack()).isFalse();
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void elementsDecodeAsJacksonDecodesThemHoweverTheyAreCut(int seed) {
        Random random = new Random(seed);
        RandomJson json = new RandomJson(random, " \t\r\n");
        JacksonDecoder jackson = new JacksonDecoder(0, SELECTION, Limits.STANDARD);
        Transcript expected = new Transcript(SELECTION);
        List<String> elements = new ArrayList<>();
        long line = 1;
        for (int index = 0; index < 300; index++) {
            String space = random.nextBoolean() ? "\n" : "";
            String element = json.object();
            byte[] bytes = element.getBytes(UTF_8);
            line += space.length();
            jackson.decode(bytes, 0, bytes.length, line, expected);
            line += element.chars().filter(character -> character == '\n').count();
            elements.add(space + element);
        }
        byte[] content = ("[" + String.join(",", elements) + "]").getBytes(UTF_8);

        for (Input input : List.of(BytesInput.whole(content), BytesInput.inPieces(content, seed))) {
            Transcript found = read(input);
            assertThat(found.exactly).isEqualTo(expected.exactly);
            assertThat(found.entries).isEqualTo(expected.entries);
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aDamagedElementOnALineOfItsOwnCostsNoOther(int seed) {
        RandomJson json = new RandomJson(new Random(seed), " ");
        for (int round = 0; round < 300; round++) {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            content.writeBytes("[\n  {\"a\":\"before\"},\n  ".getBytes(UTF_8));
            content.writeBytes(json.damaged());
            content.writeBytes(",\n  {\"a\":\"after\"},\n  {\"a\":\"last\"}\n]\n".getBytes(UTF_8));

            assertThat(read(BytesInput.whole(content.toByteArray())).exactly)
                    .as(content.toString(UTF_8))
                    .containsSubsequence("PLAIN_TEXT before", "PLAIN_TEXT after", "PLAIN_TEXT last");
        }
    }

    private static Transcript read(Input input) {
        return new Transcript(SELECTION)
                .readAll(new JsonRecords(List.of(input), null, true, new TestEnvironment()).read(0, SELECTION));
    }
}
