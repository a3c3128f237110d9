package dev.braid.internal.diagnosis.search;

import dev.braid.internal.diagnosis.result.Flaw;
import java.util.List;
import java.util.Set;

/**
 * How one candidate fared.
 *
 * @param number its number in its input
 * @param failedConditions by their places among the written ones
 * @param excesses for each written bound, how far past it the right time is: negative if it is too early
 * @param nextWindow whether its window, if it is another, is a neighbour
 */
@SuppressWarnings("ArrayRecordComponent") // One is made for each candidate, and none is compared.
public record Trial(int number, Set<Flaw> flaws, List<Integer> failedConditions, long[] excesses, boolean nextWindow) {
    /** The greatest of the excesses, with its sign. */
    public long excess() {
        long greatest = 0;
        for (long excess : excesses) {
            greatest = Math.abs(excess) > Math.abs(greatest) ? excess : greatest;
        }
        return greatest;
    }

    public boolean has(Flaw flaw) {
        return flaws.contains(flaw);
    }

    boolean hasOnly(Flaw flaw) {
        return flaws.size() == 1 && has(flaw);
    }
}
