package dev.braid.internal.runtime.state;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Commons;
import dev.braid.internal.runtime.state.disk.Database;
import dev.braid.internal.runtime.state.disk.Scratch;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How much memory the state of some jobs may take together, and where the rest goes. Any thread may call it. */
public final class MemoryBudget {
    /** The rest of the heap is for reading and writing, and for the collector to work in. */
    private static final int STANDARD_PERCENT_OF_HEAP = 60;

    /** However much other steps have taken, all steps together may keep this fraction of the budget in equal shares. */
    private static final int SHARED_FRACTION = 8;

    private static final MemoryBudget STANDARD = new MemoryBudget(standardBytes(), standardFolder());

    private final Scratch scratch;
    private long taken;
    private int takers;
    private @Nullable Database database;
    private int databaseUsers;

    /** The folder is for temporary files, and is not touched until the budget is spent. */
    public MemoryBudget(long bytes, Path folder) {
        this.scratch = new Scratch(folder, bytes);
    }

    /** The budget of every job in this process that was given no other. */
    public static MemoryBudget standard() {
        return STANDARD;
    }

    /** For state that is never closed, and so must have neither a share of a budget nor files. */
    public static MemoryBudget unlimited() {
        return new MemoryBudget(Long.MAX_VALUE, standardFolder());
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
        return scratch.budgetBytes();
    }

    public Path folder() {
        return scratch.folder();
    }

    /** What steps have on the heap now. */
    public synchronized long takenBytes() {
        return taken;
    }

    Scratch scratch() {
        return scratch;
    }

    /** Notes that one step takes another number of bytes. */
    synchronized void change(long before, long after) {
        taken += after - before;
        takers += Long.signum(after) - Long.signum(before);
    }

    /**
     * Whether a step that takes so much should move it to disk. A step can do that only on its own thread, as it grows; so
     * one that has little is spared, or a large step that lay idle would make it write every row.
     */
    synchronized boolean isExceededBy(long stepBytes) {
        long shared = bytes() / SHARED_FRACTION;
        return taken > bytes() - shared - scratch.sortBytes() && stepBytes > shared / Math.max(1, takers);
    }

    /** Opens the one database of all steps, if no other step has. */
    synchronized Database joinDatabase() {
        if (database == null) {
            database = new Database(scratch);
        }
        databaseUsers++;
        return database;
    }

    synchronized void leaveDatabase() {
        if (--databaseUsers == 0) {
            Database last = requireNonNull(database);
            database = null;
            last.close();
        }
    }

    private static long standardBytes() {
        return Runtime.getRuntime().maxMemory() / 100 * STANDARD_PERCENT_OF_HEAP;
    }

    private static Path standardFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }
}
