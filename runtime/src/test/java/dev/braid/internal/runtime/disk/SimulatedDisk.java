package dev.braid.internal.runtime.disk;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A disk in memory that fails when it is told to, and forgets what was not synced when it loses power. For one thread. */
public final class SimulatedDisk extends FileSystemProvider {
    final FileSystem fileSystem = new SimulatedFileSystem(this);
    private final Node.Folder root = new Node.Folder();
    private final Random random;
    private Fault coming;
    private int changesUntilFault;
    private Fault struck;

    private record Attributes(Node node) implements BasicFileAttributes {
        @Override
        public FileTime lastModifiedTime() {
            return FileTime.fromMillis(0);
        }

        @Override
        public FileTime lastAccessTime() {
            return lastModifiedTime();
        }

        @Override
        public FileTime creationTime() {
            return lastModifiedTime();
        }

        @Override
        public boolean isRegularFile() {
            return node instanceof Node.File;
        }

        @Override
        public boolean isDirectory() {
            return node instanceof Node.Folder;
        }

        @Override
        public boolean isSymbolicLink() {
            return false;
        }

        @Override
        public boolean isOther() {
            return false;
        }

        @Override
        public long size() {
            return node instanceof Node.File file ? file.bytes.length : 0;
        }

        @Override
        public Object fileKey() {
            return node;
        }
    }

    public SimulatedDisk(Random random) {
        this.random = random;
    }

    public Path path(String absolute) {
        return fileSystem.getPath(absolute);
    }

    /** The fault strikes after so many more changes. */
    public void failAfter(int changes, Fault fault) {
        coming = fault;
        changesUntilFault = changes;
    }

    /** Ends the fault, or calls it off. Returns whether it had struck. */
    public boolean mend() {
        boolean hadStruck = struck != null;
        coming = null;
        struck = null;
        return hadStruck;
    }

    public void losePower() {
        root.losePower(random);
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        if (options.contains(CREATE_NEW) || (options.contains(CREATE) && !Files.exists(path))) {
            add(path, new Node.File());
        }
        FileChannel channel = new SimulatedChannel(this, find(path), options.contains(APPEND));
        return options.contains(TRUNCATE_EXISTING) ? channel.truncate(0) : channel;
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return newFileChannel(path, options);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> children =
                folderAt(folder).children.keySet().stream().map(folder::resolve).toList();
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return children.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
        add(path, new Node.Folder());
    }

    @Override
    public void delete(Path path) throws IOException {
        checkAccess(path);
        beforeChange();
        folderAt(path.getParent()).change(children -> children.remove(nameOf(path)));
    }

    /** Within one folder. */
    @Override
    public void move(Path from, Path to, CopyOption... options) throws IOException {
        checkAccess(from);
        beforeChange();
        folderAt(from.getParent()).change(children -> children.put(nameOf(to), children.remove(nameOf(from))));
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        Node unused = find(path);
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        return type.cast(new Attributes(find(path)));
    }

    @Override
    public String getScheme() {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path getPath(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void copy(Path from, Path to, CopyOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isSameFile(Path one, Path other) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isHidden(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setAttribute(Path path, String name, Object value, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    void write(Node.File file, int position, byte[] bytes) throws IOException {
        boolean wasWell = struck == null;
        try {
            beforeGrowth();
        } catch (IOException e) {
            if (wasWell && bytes.length > 0) {
                file.write(position, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
            }
            throw e;
        }
        file.write(position, bytes);
    }

    void sync(Node node) throws IOException {
        beforeChange();
        if (coming == Fault.FAILED_SYNC && changesUntilFault < 0) {
            struck = coming;
            coming = null;
            throw new IOException("Input/output error");
        }
        node.sync();
    }

    void beforeChange() throws IOException {
        if (--changesUntilFault < 0 && coming == Fault.DEATH) {
            struck = coming;
            throw new IOException("The process is dead");
        }
    }

    private void beforeGrowth() throws IOException {
        beforeChange();
        if (changesUntilFault < 0 && coming == Fault.FULL) {
            struck = coming;
            throw new IOException("No space left on device");
        }
    }

    private void add(Path path, Node node) throws IOException {
        if (Files.exists(path)) {
            throw new FileAlreadyExistsException(path.toString());
        }
        Node.Folder parent = folderAt(path.getParent());
        beforeGrowth();
        parent.change(children -> children.put(nameOf(path), node));
    }

    private Node.Folder folderAt(Path path) throws IOException {
        return (Node.Folder) find(path);
    }

    private Node find(Path path) throws IOException {
        Node node = path.getParent() == null
                ? root
                : folderAt(path.getParent()).children.get(nameOf(path));
        if (node == null) {
            throw new NoSuchFileException(path.toString());
        }
        return node;
    }

    private static String nameOf(Path path) {
        return path.getFileName().toString();
    }
}
