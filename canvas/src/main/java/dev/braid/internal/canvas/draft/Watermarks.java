package dev.braid.internal.canvas.draft;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What joins have asked of their sources' event times. */
public final class Watermarks {
    /** The join is named as it is shown. */
    public record Claim(String field, long waitNanos, String join) {}

    private final Map<String, Claim> bySource = new HashMap<>();

    public Optional<Claim> of(String source) {
        return Optional.ofNullable(bySource.get(source));
    }

    /** Returns the claim that stands, which is the first. */
    public Claim claim(String source, Claim claim) {
        return bySource.computeIfAbsent(source, unused -> claim);
    }
}
