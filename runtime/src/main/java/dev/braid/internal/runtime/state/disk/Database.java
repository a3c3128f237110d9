package dev.braid.internal.runtime.state.disk;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/**
 * A temporary RocksDB, in which any thread may make a table. Nothing in it has to outlast the process, since a checkpoint
 * copies what it needs.
 */
public final class Database implements AutoCloseable {
    private static final int FILTER_BITS_PER_KEY = 10;
    private static final double WRITE_BUFFER_FILTER_RATIO = 0.05;
    private static final int MOST_OPEN_FILES = 256;

    private final Scratch scratch;
    private final OwnedFolder folder;
    private final Deque<AbstractNativeReference> natives = new ArrayDeque<>();
    private final AtomicInteger tables = new AtomicInteger();
    private final RocksDB rocks;
    private final WriteOptions unlogged;

    public Database(Scratch scratch) {
        this.scratch = scratch;
        try {
            this.folder = OwnedFolder.create(scratch.folder());
        } catch (IOException e) {
            throw scratch.failure(e);
        }
        try {
            // Left to itself it unpacks its library where a crash would leave it for good.
            NativeLibraryLoader.getInstance().loadLibrary(folder.path().toString());
            RocksDB.loadLibrary();
            this.unlogged = owned(new WriteOptions()).setDisableWAL(true);
            this.rocks = owned(RocksDB.open(options(), folder.path().toString()));
        } catch (IOException | RocksDBException | RuntimeException | UnsatisfiedLinkError e) {
            close();
            throw scratch.failure(e);
        }
    }

    public Table newTable() {
        return new Table(rocks, unlogged, tables.getAndIncrement(), scratch);
    }

    /** Removes its files. No table may be used after this. */
    @Override
    public void close() {
        while (!natives.isEmpty()) {
            natives.pop().close();
        }
        try {
            folder.close();
        } catch (IOException e) {
            throw scratch.failure(e);
        }
    }

    private Options options() {
        // Indexes and filters are cut into blocks and cached like the data, or they would grow with it.
        BlockBasedTableConfig files = new BlockBasedTableConfig()
                .setBlockCache(owned(new LRUCache(scratch.storeCacheBytes())))
                .setFilterPolicy(owned(new BloomFilter(FILTER_BITS_PER_KEY)))
                .setWholeKeyFiltering(false)
                .setIndexType(IndexType.kTwoLevelIndexSearch)
                .setPartitionFilters(true)
                .setCacheIndexAndFilterBlocks(true);
        return owned(new Options())
                .setCreateIfMissing(true)
                .setTableFormatConfig(files)
                .useFixedLengthPrefixExtractor(Table.PREFIX_BYTES)
                .setMemtablePrefixBloomSizeRatio(WRITE_BUFFER_FILTER_RATIO)
                .setWriteBufferSize(scratch.storeWriteBufferBytes())
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setMaxOpenFiles(MOST_OPEN_FILES)
                .setAllowFAllocate(false)
                .setAvoidFlushDuringShutdown(true)
                .setInfoLogLevel(InfoLogLevel.FATAL_LEVEL)
                .setStatsDumpPeriodSec(0);
    }

    private <T extends AbstractNativeReference> T owned(T thing) {
        natives.push(thing);
        return thing;
    }
}
