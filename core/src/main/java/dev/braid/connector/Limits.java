package dev.braid.connector;

import java.util.HashMap;
import java.util.Map;

/** The value of each {@link Limit} for one job. */
public record Limits(Map<Limit, Integer> changed) {
    public static final Limits STANDARD = new Limits(Map.of());

    public Limits {
        changed = Map.copyOf(changed);
    }

    public int get(Limit limit) {
        return changed.getOrDefault(limit, limit.standard());
    }

    public Limits with(Limit limit, int value) {
        Map<Limit, Integer> next = new HashMap<>(changed);
        next.put(limit, value);
        return new Limits(next);
    }

    /** A phrase such as "the record-size limit of 16 MiB". */
    public String describe(Limit limit) {
        int value = get(limit);
        String amount = String.valueOf(value);
        if (limit.isInBytes()) {
            amount = value % (1 << 20) == 0 ? (value >> 20) + " MiB" : value + " bytes";
        }
        return "the " + limit.settingName() + " limit of " + amount;
    }

    /** A sentence that says how to raise the limit. */
    public static String howToRaise(Limit limit) {
        return "Raise it with --limit " + limit.settingName() + (limit.isInBytes() ? "=SIZE." : "=N.");
    }
}
