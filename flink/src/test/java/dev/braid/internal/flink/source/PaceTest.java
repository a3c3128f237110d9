package dev.braid.internal.flink.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.time.Times;
import org.junit.jupiter.api.Test;

class PaceTest {
    @Test
    void aFastTaskStaysAFixedNumberOfTurnsAhead() {
        Pace fast = new Pace();
        long fastTime = 0;
        for (long slowTime = 0; slowTime < 1000; slowTime++) {
            fast.hear(slowTime);
            while (!fast.isTooFarAhead(fastTime)) {
                fast.noteTurn(++fastTime);
            }
            assertThat(fastTime - slowTime).isEqualTo(Pace.MOST_TURNS_AHEAD);
        }
        fast.hear(Times.END);
        assertThat(fast.isTooFarAhead(fastTime)).isFalse();
    }

    @Test
    void theSlowestLaneGoesOnThoughItsTaskHasReadALaterOne() {
        Pace pace = new Pace();
        for (int turn = 0; turn < 2 * Pace.MOST_TURNS_AHEAD; turn++) {
            pace.noteTurn(1000 + turn);
        }
        pace.hear(5);
        assertThat(pace.isTooFarAhead(5)).isFalse();
        assertThat(pace.isTooFarAhead(2000)).isTrue();
    }

    @Test
    void aTaskDoesNotChooseALaneThatMustWaitForItsOtherOnesFirstLoad() {
        Standing loaded = new Standing(100, false, true);
        Standing loading = new Standing(200, true, true);
        Pace pace = new Pace();
        for (int turn = 0; turn < Pace.MOST_TURNS_AHEAD; turn++) {
            pace.noteTurn(loaded.rank());
        }
        pace.hear(loading.rank());

        assertThat(pace.isTooFarAhead(loaded.rank())).isTrue();
        assertThat(pace.isTooFarAhead(loading.rank())).isFalse();
        assertThat(loaded.givesWayTo(loading)).isTrue();
        assertThat(loading.givesWayTo(loaded)).isFalse();
        assertThat(loading.givesWayTo(new Standing(150, true, true))).isTrue();
    }

    @Test
    void tasksThatHaveEndedOrLeftHoldNobodyUp() {
        TimeBoard board = TimeBoard.join("run");
        assertThat(TimeBoard.join("run")).isSameAs(board);
        assertThat(board.post(0, 0, new TimeNews(10, 10, true)).slowestBusy()).isEqualTo(10);
        assertThat(board.post(0, 1, new TimeNews(20, 20, true)).slowestBusy()).isEqualTo(10);
        assertThat(board.post(0, 0, new TimeNews(50, Times.END, false))).isEqualTo(new TimeNews(50, 20, false));
        board.leave(0);
        assertThat(board.post(1, 0, new TimeNews(30, 30, true))).isEqualTo(new TimeNews(50, 30, false));
        board.leave(1);
    }
}
