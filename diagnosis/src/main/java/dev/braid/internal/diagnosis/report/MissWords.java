package dev.braid.internal.diagnosis.report;

import dev.braid.internal.diagnosis.result.Candidate;
import dev.braid.internal.diagnosis.result.Cause;
import dev.braid.internal.diagnosis.result.Flaw;
import dev.braid.internal.diagnosis.result.Miss;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says in a phrase why one record found no partner. */
final class MissWords {
    private MissWords() {}

    static String detail(Miss miss) {
        Candidate nearest = miss.nearest();
        List<@Nullable Object> key = miss.record().key();
        if (miss.cause() == Cause.NO_KEY) {
            if (key.stream().noneMatch(Objects::isNull)) {
                return "its time, or the key of a record that it was joined to, is null, and null matches nothing";
            }
            return (key.size() == 1 ? "its key is null" : "its key " + Phrases.key(key) + " has a null")
                    + ", and null matches nothing";
        }
        if (nearest == null) {
            return key.isEmpty()
                    ? miss.partnerInput() + " has no records"
                    : "no " + miss.partnerInput() + " record has the key " + Phrases.key(key);
        }
        String who = nearest.record().position();
        if (!key.isEmpty() && !nearest.flaws().contains(Flaw.KEY_SPELLING)) {
            who += " has its key " + Phrases.key(key);
            return who + (nearest.offsetNanos() == null ? "" : " and came " + Phrases.offset(nearest.offsetNanos()))
                    + ", but " + objections(miss, nearest);
        }
        return (nearest.offsetNanos() == null
                        ? who + " is the nearest"
                        : who + " came " + Phrases.offset(nearest.offsetNanos()))
                + ", but " + objections(miss, nearest);
    }

    private static String objections(Miss miss, Candidate candidate) {
        if (candidate.flaws().isEmpty()) {
            return miss.cause() == Cause.NOT_CHOSEN
                    ? "it went to a closer or earlier record"
                    : "the two found no partner in another join";
        }
        List<String> objections = new ArrayList<>();
        for (Flaw flaw : candidate.flaws()) {
            objections.add(
                    switch (flaw) {
                        case LATE -> "it was set aside as late";
                        case KEY_SPELLING ->
                            "its key is " + Phrases.key(candidate.record().key()) + " and not "
                                    + Phrases.key(miss.record().key());
                        case CONDITION ->
                            Phrases.list(candidate.failures().stream()
                                    .map(MissWords::failure)
                                    .toList());
                        case TIME_BOUND -> timeBound(candidate.missedByNanos());
                        case WINDOW ->
                            miss.cause() == Cause.WINDOW_EDGE
                                    ? "it fell in a neighbouring window"
                                    : "they share no window";
                        case ABSENT -> "the table did not have the row when the record came";
                    });
        }
        return String.join(", and ", objections);
    }

    private static String timeBound(long missedByNanos) {
        return missedByNanos == 0
                ? "the time bound leaves it out"
                : "that is " + Phrases.duration(missedByNanos) + " outside the time bound";
    }

    private static String failure(Candidate.Failure failure) {
        return Phrases.code(failure.condition()) + " fails"
                + (failure.values().isEmpty() ? "" : " (" + failure.values() + ")");
    }
}
