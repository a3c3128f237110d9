package dev.braid.internal.bench.engine;

import java.nio.file.Path;
import java.util.List;

/** The engines that can be measured. A new peer needs a module in {@code bench/peers} and an entry here. */
public final class Engines {
    /** The engine that the others are compared with. */
    public static final String BRAID = "braid";

    private Engines() {}

    public static Engine braid(Path home) {
        return new BraidEngine(home);
    }

    /** Takes the repository's {@code bench} directory. */
    public static List<Engine> all(Path home) {
        return List.of(braid(home), new DuckDbEngine(home), new FlinkEngine(home), new BraidOnFlinkEngine(home));
    }
}
