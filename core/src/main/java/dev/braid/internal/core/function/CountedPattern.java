package dev.braid.internal.core.function;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A valid regular expression with a counter before each part that may match nothing. A counter is an empty look-ahead, which
 * changes no match and makes the matcher ask the text for its length.
 */
final class CountedPattern {
    private static final String COUNTER = "(?=)";

    private static final Pattern TOKEN = Pattern.compile(
            "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPxN]\\{[^}]*}|\\\\b\\{g}|\\\\k<\\w+>|\\\\[1-9][0-9]*|\\\\c.|\\\\."
                    + "|\\{(?<least>[0-9]+)(?:,[0-9]*)?}[?+]?|\\(\\?[a-zA-Z-]*x[a-zA-Z-]*[:)]|\\[\\^?|.",
            Pattern.DOTALL);
    private static final Pattern MAY_MATCH_NOTHING = Pattern.compile("[$^]|\\\\[bBAzZGk1-9].*|\\(.*");

    private final StringBuilder text = new StringBuilder();
    private int counters;
    private long mostRepeats = 1;

    private int classDepth;
    private boolean classIsEmpty;

    /** Whether the flag {@code x} is on, and whether it was outside each group that is open. */
    private boolean hasComments;

    private final Deque<Boolean> hasCommentsOutside = new ArrayDeque<>();
    private boolean inComment;
    private boolean afterQuantifier;
    private boolean afterCharacter;

    CountedPattern(String written) {
        for (Matcher found = TOKEN.matcher(written); found.find(); ) {
            String token = found.group();
            inComment = (inComment && !token.equals("\n")) || (hasComments && token.equals("#"));
            if (inComment || (hasComments && token.isBlank()) || token.equals("\\Q\\E")) {
                text.append(token);
            } else if (classDepth > 0 || token.startsWith("[")) {
                addInClass(token);
            } else {
                add(token, found.group("least"));
                followFlags(token);
            }
        }
    }

    String text() {
        return text.toString();
    }

    int counters() {
        return counters;
    }

    /** How often the matcher may have to repeat something that matches nothing, between two counters. */
    long mostRepeats() {
        return mostRepeats;
    }

    private void addInClass(String token) {
        text.append(token);
        if (token.startsWith("[")) {
            classDepth++;
        } else if (token.equals("]") && !classIsEmpty) {
            classDepth--;
        }
        classIsEmpty = token.startsWith("[");
        afterCharacter = true;
        afterQuantifier = false;
    }

    /** If the token is a count such as <code>{2,5}</code>, {@code least} is its first number. */
    private void add(String token, @Nullable String least) {
        boolean mayMatchNothing = MAY_MATCH_NOTHING.matcher(token).matches();
        // A count that follows another repeats the empty text.
        if (mayMatchNothing || (least != null && afterQuantifier)) {
            addCounter();
        }
        text.append(token);
        if (token.equals("|")) {
            addCounter();
        }
        if (least != null && !afterCharacter) {
            mostRepeats = Math.max(mostRepeats, Long.parseLong(least));
        }
        afterQuantifier = least != null || "*+?".contains(token);
        afterCharacter = !mayMatchNothing && !afterQuantifier && !")|:=!>".contains(token);
    }

    private void addCounter() {
        text.append(COUNTER);
        counters++;
    }

    private void followFlags(String token) {
        if (token.startsWith("(") && !token.endsWith(")")) {
            hasCommentsOutside.push(hasComments);
        } else if (token.equals(")") && !hasCommentsOutside.isEmpty()) {
            hasComments = hasCommentsOutside.pop();
        }
        if (token.startsWith("(?")) {
            hasComments = !token.contains("-") || token.indexOf('x') < token.indexOf('-');
        }
    }
}
