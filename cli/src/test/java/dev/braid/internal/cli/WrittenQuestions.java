package dev.braid.internal.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The questions in {@code src/test/resources/agreement}, where blank lines separate them.
 *
 * <ul>
 *   <li>After a line {@code -- DuckDB} comes DuckDB's wording, if it needs its own.
 *   <li>A line {@code -- in order} makes the order of the rows count.
 *   <li>{@code $TYPE} stands for each join type, and {@code $SIDE} for inner and left.
 *   <li>{@code $ON} is a random key of {@code a} and {@code b}, with perhaps a further condition.
 * </ul>
 */
final class WrittenQuestions {
    private static final Path FOLDER = Path.of("src/test/resources/agreement");

    private WrittenQuestions() {}

    static List<Question> all(Random random) throws IOException {
        List<Question> questions = new ArrayList<>();
        try (Stream<Path> files = Files.list(FOLDER)) {
            for (Path file : files.sorted().toList()) {
                for (String paragraph : Files.readString(file).split("\n\n", -1)) {
                    for (String text : forEachType(paragraph)) {
                        questions.add(parse(text.replace("$ON", RandomChain.keyCondition(random, "a", "b"))));
                    }
                }
            }
        }
        return questions;
    }

    private static List<String> forEachType(String text) {
        if (text.contains("$TYPE")) {
            return RandomChain.TYPES.stream()
                    .map(type -> text.replace("$TYPE", type))
                    .toList();
        }
        if (text.contains("$SIDE")) {
            return RandomChain.SIDES.stream()
                    .map(type -> text.replace("$SIDE", type))
                    .toList();
        }
        return List.of(text);
    }

    private static Question parse(String text) {
        String[] wordings = text.split("-- DuckDB\n", -1);
        return new Question(
                withoutComments(wordings[0]),
                withoutComments(wordings[wordings.length - 1]),
                text.contains("-- in order\n"));
    }

    private static String withoutComments(String text) {
        return text.lines().filter(line -> !line.startsWith("--")).collect(joining("\n"));
    }
}
