package dev.braid.internal.diagnosis.result;

import java.util.Locale;

/** Why a record found no partner. The first that holds is the one that is given. */
public enum Cause {
    NO_KEY,
    PARTNER_LATE,
    KEY_SPELLING,
    CONDITION,
    WINDOW_EDGE,
    TIME_BOUND,
    NOT_CHOSEN,
    NO_PARTNER;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
