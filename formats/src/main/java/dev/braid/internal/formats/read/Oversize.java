package dev.braid.internal.formats.read;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;

/** Words the detail of a record that is past a limit. */
public final class Oversize {
    /** How much of a record that is too large to hold is kept, to show its start. */
    public static final int KEPT_BYTES = 1024;

    private Oversize() {}

    public static String detail(Limits limits, Limit limit) {
        return "the record is past " + describe(limits, limit);
    }

    /** Such as "the nesting limit of 128; raise it with --limit nesting=N". */
    public static String describe(Limits limits, Limit limit) {
        String sentence = Limits.howToRaise(limit);
        return limits.describe(limit) + "; " + Character.toLowerCase(sentence.charAt(0))
                + sentence.substring(1, sentence.length() - 1);
    }
}
