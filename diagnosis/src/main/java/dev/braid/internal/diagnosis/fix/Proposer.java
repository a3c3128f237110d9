package dev.braid.internal.diagnosis.fix;

import dev.braid.internal.diagnosis.search.Finding;
import dev.braid.internal.diagnosis.search.Trial;
import java.util.List;

/** Learns from the misses of one join, and proposes changes of one kind. */
interface Proposer {
    void learn(Finding finding, Trial nearest);

    /** Alternatives, the most modest first. Only the first of those that match most is wanted. */
    List<Proposal> propose();
}
