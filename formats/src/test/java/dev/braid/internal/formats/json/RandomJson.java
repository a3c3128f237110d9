package dev.braid.internal.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Random;
import java.util.StringJoiner;

/** Makes JSON objects with awkward names, values and spacing, and damages them. */
final class RandomJson {
    private static final String[] NAMES = {
        "a",
        "A",
        " a",
        "\\u0061",
        "b",
        "é",
        "É",
        "",
        "a_name_longer_than_two_words",
        "a_name_longer_than_two_wordz",
        "q\\\""
    };
    private static final String[] PIECES = {
        "x",
        "eight by",
        " ",
        "é",
        "漢",
        "😀",
        "\u007f",
        "\\n",
        "\\\"",
        "\\\\",
        "\\/",
        "\\ud83d",
        "\\u00E9",
        "},{",
        "]",
        "#",
        "~"
    };
    private static final String[] SCALARS = {
        "0", "-0", "7", "-12.50", "1e5", "1.5E-7", "0e+1", "123456789012345678901234567890", "true", "false", "null"
    };
    private static final int[] HARMFUL = {
        '"', '\\', '{', '}', '[', ']', ',', ':', '0', '-', '+', '.', 'e', 'u', 't', ' ', '\t', '\f', '/', 0, 0x1F, 0x7F,
        0x80, 0xA0, 0xBF, 0xC0, 0xC3, 0xE0, 0xED, 0xF0, 0xF4, 0xFF
    };

    private final Random random;
    private final String spaces;

    RandomJson(Random random, String spaces) {
        this.random = random;
        this.spaces = spaces;
    }

    String object() {
        return object(0, random.nextBoolean());
    }

    /** An object with a byte added, removed or replaced, or its end cut off. It may still be valid. */
    byte[] damaged() {
        byte[] valid = object().getBytes(UTF_8);
        int at = 1 + random.nextInt(valid.length - 1);
        int change = random.nextInt(7);
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        result.write(valid, 0, at);
        if (change < 4) {
            result.write(HARMFUL[random.nextInt(HARMFUL.length)]);
        }
        int resume = change < 2 ? at : change < 6 ? at + 1 : valid.length;
        result.write(valid, resume, valid.length - resume);
        return result.toByteArray();
    }

    private String object(int depth, boolean spaced) {
        StringJoiner members = new StringJoiner(",", "{", space(spaced) + "}");
        for (int count = random.nextInt(5); count > 0; count--) {
            members.add(space(spaced) + '"' + pick(NAMES) + '"' + space(spaced) + ':' + value(depth + 1, spaced));
        }
        return members.toString();
    }

    private String value(int depth, boolean spaced) {
        int kind = random.nextInt(depth < 4 ? 6 : 4);
        StringJoiner parts = kind == 4 ? new StringJoiner(",", "[", "]") : new StringJoiner("", "\"", "\"");
        for (int count = random.nextInt(4); count > 0 && kind >= 2 && kind <= 4; count--) {
            parts.add(kind == 4 ? value(depth + 1, spaced) : pick(PIECES));
        }
        String value = kind < 2 ? pick(SCALARS) : kind == 5 ? object(depth, spaced) : parts.toString();
        return space(spaced) + value + space(spaced);
    }

    private String space(boolean spaced) {
        return spaced && random.nextInt(6) == 0 ? String.valueOf(spaces.charAt(random.nextInt(spaces.length()))) : "";
    }

    private String pick(String[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
