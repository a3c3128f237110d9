package dev.braid.internal.diagnosis.result;

import java.util.Locale;

/** A difference in spelling that a key can be rid of. They are applied in this order. */
public enum KeyTreatment {
    OUTER_SPACES,
    INNER_SPACES,
    CASE,
    LEADING_ZEROS,
    /** As between the text {@code "42.0"} and the number 42. */
    TYPE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
