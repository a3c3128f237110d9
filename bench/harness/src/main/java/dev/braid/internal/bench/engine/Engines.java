package dev.braid.internal.bench.engine;

import java.nio.file.Path;
import java.util.List;

/** The engines that can be measured. A new peer needs a module in {@code bench/peers} and an entry here. */
public final class Engines {
    /** The engine that the others are compared with. */
    public static final String BRAID = "braid";

    public static final String DUCKDB = "duckdb";
    public static final String FLINK = "flink";
    public static final String BRAID_ON_FLINK = "braid-on-flink";

    private Engines() {}

    public static Engine braid(Path home) {
        return new BraidEngine(home);
    }

    /** What reports call the engine of this name. */
    public static String title(String name) {
        return switch (name) {
            case BRAID -> "Braid";
            case DUCKDB -> "DuckDB";
            case FLINK -> "Flink SQL";
            case BRAID_ON_FLINK -> "Braid on Flink";
            default -> name;
        };
    }

    /** Takes the repository's {@code bench} directory. */
    public static List<Engine> all(Path home) {
        return List.of(braid(home), new DuckDbEngine(home), new FlinkEngine(home), new BraidOnFlinkEngine(home));
    }
}
