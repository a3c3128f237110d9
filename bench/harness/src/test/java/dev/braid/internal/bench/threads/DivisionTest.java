package dev.braid.internal.bench.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class DivisionTest {
    @Test
    void poolsShareIsTakenFromTheJobsThreadsAlone() {
        Division division = Division.of(
                Map.of(
                        "java", 1.0,
                        "braid", 5.0,
                        "braid-worker-1", 3.0,
                        "C1 CompilerThre", 2.0,
                        "C2 CompilerThre", 4.0,
                        "VM Thread", 1.0),
                0.75);

        assertThat(division).isEqualTo(new Division(3, 6, 6, 1));
        assertThat(division.serialShare()).isEqualTo(0.25);
    }

    @Test
    void threadsTimeIsItsUserAndSystemTimeWithoutItsChildrens() {
        assertThat(ThreadTimes.parse("71 (C2 (x) Thre) S 1 70 70 0 -1 4194368 900 0 0 0 120 30 7 9 20 0 14 0 5000"))
                .isEqualTo(new ThreadTimes.Sighting("C2 (x) Thre", 1.5));
    }
}
