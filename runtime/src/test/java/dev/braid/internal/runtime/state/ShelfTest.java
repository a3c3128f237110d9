package dev.braid.internal.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.runtime.harness.EngineStore;
import dev.braid.internal.runtime.harness.ShelfScript;
import dev.braid.internal.runtime.harness.StrictStore;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays each script on the engine's shelves, which move from store to store, and on plain sorted lists. */
class ShelfTest {

    static IntStream seeds() {
        return IntStream.range(0, 4 * Integer.getInteger("braid.seeds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void behavesAsASortedList(int seed) {
        List<String> expected = new ShelfScript(new StrictStore(), seed).play();

        assertThat(new ShelfScript(EngineStore.onHeap(), seed).play()).isEqualTo(expected);
        assertThat(new ShelfScript(EngineStore.within(50_000), seed).play()).isEqualTo(expected);
    }
}
