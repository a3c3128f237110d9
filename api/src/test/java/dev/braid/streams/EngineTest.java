package dev.braid.streams;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.error.BraidException;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** Jobs on Flink are tested in the flink module, which this one does not depend on. */
class EngineTest {
    @Test
    void flinkWithoutItsArtifactSaysWhatToAdd() {
        assertThatThrownBy(() -> new Job(new StreamsBuilder().build(), new Properties(), Engine.flink()))
                .isInstanceOf(BraidException.class)
                .hasMessageContainingAll("dev.braid:braid-flink", "exclude org.rocksdb:rocksdbjni");
    }

    @Test
    void aStepNeedsATask() {
        assertThatThrownBy(() -> Engine.flink().parallelism(0))
                .hasMessage("The parallelism must be at least 1, and is 0.");
    }
}
