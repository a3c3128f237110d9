package dev.braid.internal.core.function;

import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A user's regular expression, whose matching fails once it has taken too many {@link Steps}.
 *
 * <p>The JDK's matcher cannot be interrupted, so the text counts each character that is read. A pattern can also backtrack
 * for ever without reading any, through parts that match nothing. One with many such parts gets an empty look-ahead before
 * each, which changes no match and makes the matcher ask the text for its length.
 */
final class BoundedRegex {
    /** Compiling a literal takes time by the square of its length. */
    private static final int LONGEST_PATTERN = 50_000;

    private static final int MOST_UNCOUNTED_PARTS = 4;
    private static final String COUNTER = "(?=)";

    private static final Pattern TOKEN = Pattern.compile(
            "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPxN]\\{[^}]*}|\\\\b\\{g}|\\\\k<\\w+>|\\\\[1-9][0-9]*|\\\\c.|\\\\."
                    + "|\\{(?<least>[0-9]+)(?:,[0-9]*)?}[?+]?|\\(\\?[a-zA-Z-]*x[a-zA-Z-]*[:)]|\\[\\^?]?|.",
            Pattern.DOTALL);
    private static final Pattern MAY_MATCH_NOTHING = Pattern.compile("[$^]|\\\\[bBAzZGk1-9].*|\\(.*");

    private final Pattern pattern;

    /** How much the matcher may do between two counters, as it repeats something that matches nothing. */
    private final long stepsPerCounter;

    private BoundedRegex(Pattern pattern, long stepsPerCounter) {
        this.pattern = pattern;
        this.stepsPerCounter = stepsPerCounter;
    }

    static BoundedRegex compile(String written) {
        if (written.length() > LONGEST_PATTERN) {
            throw new ValueException("a regular expression may have at most " + LONGEST_PATTERN + " characters");
        }
        try {
            return withCounters(Pattern.compile(written));
        } catch (PatternSyntaxException e) {
            throw new ValueException(Values.describe(written) + " is not a regular expression: " + e.getDescription());
        }
    }

    /** The matcher throws a {@link ValueException} when the steps for this text are used up. */
    Matcher matcher(String text) {
        return matcher(text, new Steps("regular expression", text.length()));
    }

    Matcher matcher(String text, Steps steps) {
        // Only with transparent bounds does a look-ahead ask for the length.
        return pattern.matcher(new CountedText(text, steps, stepsPerCounter)).useTransparentBounds(true);
    }

    private static BoundedRegex withCounters(Pattern plain) {
        StringBuilder counted = new StringBuilder();
        int counters = 0;
        long mostRepeats = 1;
        int classDepth = 0;
        boolean hasComments = false;
        boolean inComment = false;
        boolean afterQuantifier = false;
        boolean afterCharacter = false;
        for (Matcher found = TOKEN.matcher(plain.pattern()); found.find(); ) {
            String token = found.group();
            inComment = (inComment && !token.equals("\n")) || (hasComments && token.equals("#"));
            if (inComment || classDepth > 0 || token.startsWith("[")) {
                classDepth += inComment ? 0 : token.startsWith("[") ? 1 : token.equals("]") ? -1 : 0;
                afterCharacter |= !inComment;
                afterQuantifier &= inComment;
                counted.append(token);
                continue;
            }
            String least = found.group("least");
            boolean isEmptyPart = MAY_MATCH_NOTHING.matcher(token).matches();
            // A count that follows another repeats the empty text.
            if (isEmptyPart || (least != null && afterQuantifier)) {
                counted.append(COUNTER);
                counters++;
            }
            counted.append(token);
            if (token.equals("|")) {
                counted.append(COUNTER);
                counters++;
            }
            if (least != null && !afterCharacter) {
                mostRepeats = Math.max(mostRepeats, Long.parseLong(least));
            }
            if (token.startsWith("(?")) {
                hasComments = !token.contains("-") || token.indexOf('x') < token.indexOf('-');
            }
            if (!hasComments || !token.isBlank()) {
                afterQuantifier = least != null || "*+?".contains(token);
                afterCharacter = !isEmptyPart && !afterQuantifier && !")|:=!>".contains(token);
            }
        }
        boolean needsCounters = counters > MOST_UNCOUNTED_PARTS || mostRepeats > 1;
        return new BoundedRegex(needsCounters ? Pattern.compile(counted.toString()) : plain, mostRepeats);
    }

    private record CountedText(String text, Steps steps, long stepsPerCounter) implements CharSequence {
        @Override
        public char charAt(int index) {
            steps.take(1);
            return text.charAt(index);
        }

        @Override
        public int length() {
            steps.take(stepsPerCounter);
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
