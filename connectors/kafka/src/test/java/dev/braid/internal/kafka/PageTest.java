package dev.braid.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Refusal;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.row.RowBuilder;
import dev.braid.row.Stamps;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PageTest {
    @Test
    void aWholeRecordThatIsRefusedGetsARowWithItsValueAndOrigin() {
        ByteOutput origins = new ByteOutput(16);
        RowBuilder out = new RowBuilder(origins);
        out.begin(0, 1, false);
        out.stampOrigin(0, 0, 41);
        int second = origins.size();
        out.begin(0, 2, false);
        out.stampOrigin(0, 3, 42);
        List<Refusal> refusals = new ArrayList<>();

        new Page("out", 5, origins.array(), refusals::add).refuse(second, 1, new byte[] {7}, "too large");

        assertThat(refusals).singleElement().isInstanceOfSatisfying(Refusal.Failed.class, failed -> {
            assertThat(failed.query()).isEqualTo(5);
            assertThat(failed.row().value(0)).isEqualTo(new byte[] {7});
            assertThat(Stamps.origins(failed.row())).containsExactly(new Stamps.Origin(0, 3, 42));
        });
    }
}
