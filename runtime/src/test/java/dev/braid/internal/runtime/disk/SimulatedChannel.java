package dev.braid.internal.runtime.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** An open file of a {@link SimulatedDisk}, or a folder that is open to be synced. */
final class SimulatedChannel extends FileChannel {
    private final SimulatedDisk disk;
    private final Node node;
    private final boolean appends;
    private long position;

    SimulatedChannel(SimulatedDisk disk, Node node, boolean appends) {
        this.disk = disk;
        this.node = node;
        this.appends = appends;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        int count = read(target, position);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public int read(ByteBuffer target, long from) throws IOException {
        if (from >= size()) {
            return -1;
        }
        int count = (int) Math.min(target.remaining(), size() - from);
        target.put(file().bytes, (int) from, count);
        return count;
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        position = appends ? size() : position;
        int count = write(source, position);
        position += count;
        return count;
    }

    @Override
    public int write(ByteBuffer source, long from) throws IOException {
        byte[] bytes = new byte[source.remaining()];
        source.get(bytes);
        disk.write(file(), (int) from, bytes);
        return bytes.length;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public FileChannel position(long wanted) {
        position = wanted;
        return this;
    }

    @Override
    public long size() throws IOException {
        return file().bytes.length;
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
        if (size < size()) {
            disk.beforeChange();
            file().truncate((int) size);
        }
        return this;
    }

    @Override
    public void force(boolean metadata) throws IOException {
        disk.sync(node);
    }

    @Override
    public FileLock tryLock(long from, long size, boolean shared) {
        return new FileLock(this, from, size, shared) {
            @Override
            public boolean isValid() {
                return isOpen();
            }

            @Override
            public void release() {}
        };
    }

    @Override
    protected void implCloseChannel() {}

    @Override
    public long read(ByteBuffer[] targets, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long write(ByteBuffer[] sources, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long transferTo(long from, long count, WritableByteChannel target) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long from, long count) {
        throw new UnsupportedOperationException();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long from, long size) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileLock lock(long from, long size, boolean shared) {
        throw new UnsupportedOperationException();
    }

    private Node.File file() throws ClosedChannelException {
        if (!isOpen()) {
            throw new ClosedChannelException();
        }
        return (Node.File) node;
    }
}
