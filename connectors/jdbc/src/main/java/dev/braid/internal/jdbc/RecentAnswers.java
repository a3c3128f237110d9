package dev.braid.internal.jdbc;

import dev.braid.internal.core.key.Key;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the database lately said of each key, including that it has no such row. */
final class RecentAnswers {
    private static final int MOST_KEYS = 100_000;

    private record Answer(List<List<@Nullable Object>> rows, Instant expiry) {}

    private final Duration lifetime;
    private final Clock clock;

    /** Oldest first. */
    private final Map<Key, Answer> answers = new LinkedHashMap<>();

    /** With no lifetime, nothing is kept. */
    RecentAnswers(Duration lifetime, Clock clock) {
        this.lifetime = lifetime;
        this.clock = clock;
    }

    List<List<@Nullable Object>> get(Key key, Supplier<List<List<@Nullable Object>>> ask) {
        Instant now = clock.instant();
        Iterator<Answer> oldest = answers.values().iterator();
        while (oldest.hasNext() && (!oldest.next().expiry().isAfter(now) || answers.size() > MOST_KEYS)) {
            oldest.remove();
        }
        return lifetime.isZero()
                ? ask.get()
                : answers.computeIfAbsent(key, unused -> new Answer(ask.get(), now.plus(lifetime)))
                        .rows();
    }
}
