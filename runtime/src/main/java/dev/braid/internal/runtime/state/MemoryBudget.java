package dev.braid.internal.runtime.state;

import dev.braid.connector.Commons;
import java.nio.file.Path;

/** How much memory the state of some jobs may take together, and where the rest goes. Any thread may call it. */
public final class MemoryBudget {
    /** The rest of the heap is for reading and writing, and for the collector to work in. */
    private static final int STANDARD_PERCENT_OF_HEAP = 50;

    private static final MemoryBudget STANDARD = new MemoryBudget(standardBytes(), standardFolder());

    private final long bytes;
    private final Path folder;

    /** The folder is for temporary files, and is not touched until the budget is spent. */
    public MemoryBudget(long bytes, Path folder) {
        this.bytes = bytes;
        this.folder = folder;
    }

    /** The budget of every job in this process that was given no other. */
    public static MemoryBudget standard() {
        return STANDARD;
    }

    /** The budget that was {@linkplain #shareThrough shared} through the commons, or else the standard one. */
    public static MemoryBudget of(Commons commons) {
        return commons.get(MemoryBudget.class, MemoryBudget::standard);
    }

    /** Makes this the budget of the jobs that have these commons. It must come before any of them. */
    public void shareThrough(Commons commons) {
        commons.get(MemoryBudget.class, () -> this);
    }

    public long bytes() {
        return bytes;
    }

    public Path folder() {
        return folder;
    }

    private static long standardBytes() {
        return Runtime.getRuntime().maxMemory() / 100 * STANDARD_PERCENT_OF_HEAP;
    }

    private static Path standardFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }
}
