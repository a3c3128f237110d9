package dev.braid.internal.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class WorkloadNamesTest {
    @Test
    void groupStandsForItsWorkloadsAndNoneIsGivenTwice() {
        assertThat(new WorkloadNames().resolve(List.of("hot-key", "asof", "main")))
                .map(Workload::toString)
                .containsExactly("hot-key", "asof", "merge", "window", "interval", "lookup", "reconcile", "startup");
    }

    @Test
    void unknownNameListsTheKnownOnes() {
        assertThatThrownBy(() -> new WorkloadNames().resolve(List.of("hot")))
                .hasMessageContainingAll("no workload 'hot'", "main, general, merge", "hot-key");
    }
}
