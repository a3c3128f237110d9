package dev.braid.internal.runtime.state.heap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArenaTest {
    private record Block(int address, int size, byte filling) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void blocksOfEverySizeKeepTheirContents(int seed) {
        Random random = new Random(seed);
        Arena arena = new Arena(new Footprint(null));
        List<Block> live = new ArrayList<>();
        for (int step = 0; step < 3000; step++) {
            int size = 16 + random.nextInt(1 << (1 + random.nextInt(21)));
            Block block = new Block(arena.allocate(size), size, (byte) step);
            int from = Arena.offset(block.address());
            Arrays.fill(arena.page(block.address()), from, from + size, block.filling());
            live.add(block);
            if (live.size() > 200) {
                checkAndFree(arena, live.remove(random.nextInt(live.size())));
            }
        }
        live.forEach(block -> checkAndFree(arena, block));
    }

    @Test
    void freedBlocksAreReusedInOrder() {
        Arena arena = new Arena(new Footprint(null));
        int first = arena.allocate(100);
        int second = arena.allocate(100);
        arena.free(first, 100);
        arena.free(second, 100);

        assertThat(List.of(arena.allocate(110), arena.allocate(100))).containsExactly(first, second);
    }

    private static void checkAndFree(Arena arena, Block block) {
        byte[] expected = new byte[block.size()];
        Arrays.fill(expected, block.filling());
        int from = Arena.offset(block.address());
        assertThat(Arrays.mismatch(arena.page(block.address()), from, from + block.size(), expected, 0, block.size()))
                .as("the first changed byte of %s", block)
                .isEqualTo(-1);
        arena.free(block.address(), block.size());
    }
}
