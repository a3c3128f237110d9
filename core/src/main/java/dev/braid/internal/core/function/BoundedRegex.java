package dev.braid.internal.core.function;

import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A user's regular expression, whose matching fails once it has taken too many {@link Steps}.
 *
 * <p>The JDK's matcher cannot be interrupted, so the text counts each character that is read. A pattern can also backtrack
 * for ever without reading any, through parts that match nothing. One with many such parts runs as a {@link CountedPattern}.
 */
final class BoundedRegex {
    /** Compiling a literal takes time by the square of its length. */
    private static final int LONGEST_PATTERN = 50_000;

    private static final int MOST_UNCOUNTED_PARTS = 4;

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

    /** Does some matching, and words the ways in which the JDK fails at it. */
    static <T extends @Nullable Object> T attempt(Supplier<T> matching) {
        try {
            return matching.get();
        } catch (StackOverflowError e) {
            // It recurses for each repetition of a group.
            throw new ValueException("the text is too long for this regular expression");
        } catch (NullPointerException | IndexOutOfBoundsException e) {
            // It compiles a few mistakes, such as a && with nothing after it, and then trips over them.
            throw new ValueException("the regular expression is not well formed");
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
        CountedPattern counted = new CountedPattern(plain.pattern());
        boolean needsCounters = counted.counters() > MOST_UNCOUNTED_PARTS || counted.mostRepeats() > 1;
        return new BoundedRegex(needsCounters ? Pattern.compile(counted.text()) : plain, counted.mostRepeats());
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
