package dev.braid.internal.core.text;

/** Spells counts for people. Loading the locale data behind {@code String.format} would slow every run. */
public final class Counts {
    private Counts() {}

    /** With commas between thousands. */
    public static String of(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** Such as "1 record" or "2 records". */
    public static String of(long count, String noun) {
        return of(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** In whole percent, which is 0 only for none and 100 only for all. */
    public static String share(long part, long whole) {
        long percent =
                part == 0 ? 0 : part == whole ? 100 : Math.max(1, Math.min(99, Math.round(100.0 * part / whole)));
        return percent + "%";
    }
}
