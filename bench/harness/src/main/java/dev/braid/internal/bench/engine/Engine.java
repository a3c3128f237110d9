package dev.braid.internal.bench.engine;

import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A program that does the workloads. {@link #prepare} is called once, before anything but {@link #name}. */
public interface Engine {
    /** The name that {@code --engines} takes. */
    String name();

    String version() throws IOException, InterruptedException;

    /** Builds whatever the engine needs. */
    void prepare() throws IOException, InterruptedException;

    /** The command that does the workload on the files in {@code data}, and writes its rows to {@code output}. */
    List<String> command(Workload workload, Path data, Path output);

    /** Whether it is measured on the workload. */
    default boolean does(Workload workload) {
        return true;
    }

    /** Whether the output is a changelog in Debezium's format rather than plain rows. */
    default boolean writesChanges(Workload workload) {
        return false;
    }
}
