package dev.braid.internal.diagnosis.result;

import java.util.Locale;

/** Something that keeps two records from being partners. */
public enum Flaw {
    /** The candidate was set aside as late. */
    LATE,
    KEY_SPELLING,
    CONDITION,
    TIME_BOUND,
    /** They share no window. */
    WINDOW,
    /** The table did not have the one when the other came. */
    ABSENT;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
