package dev.braid.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Damages texts a token at a time, with tokens of the others, and with some that parsers tend to trip over. */
final class Mutations {
    private static final Pattern TOKEN = Pattern.compile("\\w+|\\s+|.", Pattern.DOTALL);
    private static final List<String> VALUES = List.of(
            "0",
            "-1",
            "2147483648",
            "9223372036854775807",
            "9223372036854775808",
            "1e999999999",
            "1e-999999999",
            "0.5",
            "0s",
            "999999999999d",
            "null",
            "true",
            "[]",
            "{}");
    private static final List<String> SYMBOLS = List.of(
            "\"\"",
            "''",
            "``",
            "*",
            "\\",
            "\\u",
            "${",
            "${x}",
            "{{",
            "/*",
            "--",
            "\0",
            "\ud83d",
            "😀",
            "İ",
            "\n",
            "x".repeat(300));

    private final Random random;
    private final List<List<String>> texts;

    Mutations(Random random, List<String> texts) {
        this.random = random;
        this.texts = texts.stream().map(Mutations::tokensOf).toList();
    }

    String next() {
        List<String> tokens = new ArrayList<>(pick(texts));
        do {
            int at = random.nextInt(tokens.size());
            List<String> donor = pick(texts);
            int from = random.nextInt(donor.size());
            switch (random.nextInt(8)) {
                case 0 -> tokens.set(at, "");
                case 1 ->
                    tokens.subList(at + 1, Math.min(tokens.size(), at + 1 + random.nextInt(12)))
                            .clear();
                case 2 -> tokens.addAll(at, donor.subList(from, Math.min(donor.size(), from + random.nextInt(12))));
                case 3 -> tokens.set(at, pick(random.nextBoolean() ? VALUES : SYMBOLS));
                case 4 -> replaceLike(tokens, "[0-9].*", VALUES);
                case 5 -> replaceLike(tokens, "[A-Za-z].*", tokens);
                default -> replaceLike(tokens, "[A-Za-z].*", donor);
            }
        } while (random.nextInt(3) == 0);
        return String.join("", tokens);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** This mostly keeps the syntax, and so reaches what comes after the parser. */
    private void replaceLike(List<String> tokens, String kind, List<String> choices) {
        Predicate<String> isOfKind = Pattern.compile(kind).asMatchPredicate();
        List<Integer> places = IntStream.range(0, tokens.size())
                .filter(at -> isOfKind.test(tokens.get(at)))
                .boxed()
                .toList();
        List<String> words = choices.stream()
                .filter(choice -> choice.length() > 1 || isOfKind.test(choice))
                .filter(choice -> !choice.isBlank())
                .toList();
        if (!places.isEmpty() && !words.isEmpty()) {
            tokens.set(pick(places), pick(words));
        }
    }

    private static List<String> tokensOf(String text) {
        return TOKEN.matcher(text).results().map(MatchResult::group).toList();
    }
}
