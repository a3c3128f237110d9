package dev.braid.internal.sql.parse;

import dev.braid.internal.core.text.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** What people write out of habit from other dialects of SQL, and what to write here instead. */
final class Habits {
    private static final int MOST_TOKENS_RECALLED = 8;

    /** The pattern is of the end of a script, up to the token where parsing stopped, with spaces between tokens. */
    private record Habit(String pattern, String advice) {}

    private static final List<Habit> HABITS = List.of(
            new Habit("^WITH", "Name a query with CREATE VIEW name AS ..., and end that with a semicolon."),
            new Habit("CREATE OR", "A script starts with nothing defined, so leave out OR REPLACE."),
            new Habit(
                    "INSERT INTO TEXT", "Declare the file with CREATE SINK name WITH (PATH=\"...\"), or use --output."),
            new Habit("(FROM|JOIN) \\w+ [./]", "Put a path in quotes, as in FROM 'orders.csv'."),
            new Habit(
                    "(FROM|JOIN) TEXT (AS )?\\w+ WITH", "Put WITH (...) straight after the path, and the alias last."),
            new Habit("SELECT TOP \\d+", "Write LIMIT at the end of the query."),
            new Habit("LIMIT \\d+ (OFFSET|,)", "LIMIT cannot skip rows. Leave them out with WHERE."),
            new Habit(
                    "OVER \\( (.+ )?(ORDER|ROWS|RANGE)",
                    "OVER takes only PARTITION BY and WHEN: records come in time order, and there are no frames."),
            new Habit(
                    "(EXCEPT|(EXCEPT|INTERSECT|MINUS) SELECT)",
                    "To find what two inputs share or lack, use RECONCILE or a LEFT JOIN."),
            new Habit("(LEFT|INNER) (OUTER )?(ASOF|NEAREST)", "ASOF and NEAREST come first, as in ASOF LEFT JOIN."),
            new Habit("IS (NOT )?(TRUE|FALSE|DISTINCT)", "IS takes only NULL or NOT NULL. Compare with = or <>."),
            new Habit("ILIKE", "To ignore case, write lower(text) LIKE 'pattern'."),
            new Habit("WITHIN [\\d.]+ [A-Z]+", "Write a duration as one word, such as 5s, 2m or 1h."),
            new Habit(
                    "INTERVAL TEXT \\S+", "Write the unit after the quotes, as in INTERVAL '5' MINUTE, or write 5m."));

    private static final List<String> JOIN_KINDS =
            List.of("INNER", "LEFT", "RIGHT", "FULL", "CROSS", "ASOF", "NEAREST");

    private Habits() {}

    /** Advice for a statement that parses up to its last token, if it shows a known habit. */
    static @Nullable String advice(List<Token> statement) {
        StringBuilder ending = new StringBuilder();
        for (Token token : statement.subList(Math.max(0, statement.size() - MOST_TOKENS_RECALLED), statement.size())) {
            ending.append(ending.isEmpty() ? "" : " ")
                    .append(token.getType() == SqlLexer.STRING ? "TEXT" : token.getText());
        }
        for (Habit habit : HABITS) {
            if (Pattern.compile("(^| )" + habit.pattern() + "$", Pattern.CASE_INSENSITIVE)
                    .matcher(ending)
                    .find()) {
                return habit.advice();
            }
        }
        return null;
    }

    /** Advice if a word before a join's first keyword was probably meant as the join's kind. */
    static @Nullable String joinKindMeant(String word, Token keyword) {
        return switch (word.toUpperCase(Locale.ROOT)) {
            case "NATURAL" -> "Name the shared columns with USING (...).";
            case "ANTI" -> "Write a LEFT JOIN, and keep the rows WHERE the right key IS NULL.";
            case "SEMI" -> "Join to DEDUPLICATE(input KEY (...)), which has each key once.";
            default ->
                // Someone who writes keywords in capitals means a name by "light", near as that is to RIGHT.
                keyword.getType() == SqlLexer.JOIN && isInCapitals(word) == isInCapitals(keyword.getText())
                        ? Spelling.closest(word, JOIN_KINDS)
                                .map(kind -> "Did you mean " + kind + "?")
                                .orElse(null)
                        : null;
        };
    }

    private static boolean isInCapitals(String word) {
        return word.equals(word.toUpperCase(Locale.ROOT));
    }
}
