package dev.braid.internal.runtime.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReceiptsTest {
    @Test
    void aRowThatIsRefusedBeforeItsBatchIsCountedLeavesNoCountBelowZero() {
        Account account = new Account();
        for (int row = 0; row < 5; row++) {
            account.countIn();
        }
        account.count(Outcome.PASSED, -2);
        account.count(Outcome.FAILED, 2);

        Tally.StepCounts counts = Receipts.counts("out", List.of("rows"), List.of(account), query -> 0);

        assertThat(counts.out()).isZero();
        assertThat(counts.inputs().values()).singleElement().satisfies(rows -> {
            assertThat(rows.of(Outcome.FAILED)).isEqualTo(2);
            assertThat(rows.of(Outcome.PENDING)).isEqualTo(3);
        });
    }
}
