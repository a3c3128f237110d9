package dev.braid.internal.file.resume;

import dev.braid.connector.Environment;
import dev.braid.connector.Recovery;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.DurableFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Notes each file that a sink begins or adds to, before it does so, since the checkpoint before cannot know of those.
 * After a crash they are removed or cut back, but never one that has somebody else's rows. There is one log for each
 * checkpoint. Any thread may call it.
 */
public final class UndoLog {
    private static final String PREFIX = "after-";
    private static final long DID_NOT_EXIST = -1;

    private final Path folder;
    private final Path baseFolder;
    private final Environment environment;
    private final Set<Path> shared = new HashSet<>();
    private long epoch;

    public UndoLog(Recovery lent, Path baseFolder, Environment environment) {
        this.folder = lent.folder();
        this.epoch = lent.epoch();
        this.baseFolder = baseFolder.toAbsolutePath();
        this.environment = environment;
    }

    /** How a file is named in what is saved. */
    public String nameOf(Path file) {
        return (file.startsWith(baseFolder) ? baseFolder.relativize(file) : file).toString();
    }

    public Path pathOf(String name) {
        return baseFolder.resolve(name);
    }

    public void beforeCreating(Path file) {
        note(Touch.Kind.CREATES, file);
    }

    public void beforeAppending(Path file) {
        note(Touch.Kind.APPENDS, file);
    }

    public synchronized void afterAppending(Path file) {
        note(Touch.Kind.LEAVES, file);
        shared.remove(file);
    }

    /** From now on the file is not cut. */
    public synchronized void share(Path file) {
        if (shared.add(file)) {
            note(Touch.Kind.SHARES, file);
        }
    }

    public synchronized boolean isShared(Path file) {
        return shared.contains(file);
    }

    /** What is noted from now on comes after this checkpoint. */
    public synchronized void turnTo(long checkpoint) {
        epoch = checkpoint;
    }

    /** This checkpoint is durable, and the job may fall back no further than to the one before. */
    public void forgetBehind(long checkpoint) {
        try {
            for (Path log : logs().headMap(checkpoint - 1).values()) {
                Files.delete(log);
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /**
     * Takes back what was written after the checkpoint.
     *
     * @param open the files that were open at the checkpoint, and still have what they had then, with their lengths
     * @return those of them that nobody else has written to, and that are now as they were
     */
    public synchronized Set<String> undo(Map<String, Long> open) {
        try {
            List<Touch> touches = new ArrayList<>();
            for (Path log : logs().tailMap(epoch).values()) {
                touches.addAll(Touch.allIn(Files.readAllBytes(log)));
            }
            Map<String, Long> lengths = new HashMap<>(open);
            for (Touch touch : touches) {
                if (touch.kind() == Touch.Kind.CREATES) {
                    lengths.putIfAbsent(touch.file(), DID_NOT_EXIST);
                } else if (touch.kind() == Touch.Kind.APPENDS && touch.mark().isIn(pathOf(touch.file()))) {
                    lengths.putIfAbsent(touch.file(), touch.mark().length());
                }
            }
            Set<String> others = writtenByOthers(touches);
            lengths.keySet().removeAll(others);
            for (Map.Entry<String, Long> file : lengths.entrySet()) {
                cut(pathOf(file.getKey()), file.getValue());
            }
            beginAgain(others);
            lengths.keySet().retainAll(open.keySet());
            return lengths.keySet();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** Leaves everything as it is, for a sink that now writes elsewhere or in another form. */
    public synchronized void abandon() {
        try {
            beginAgain(Set.of());
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private Set<String> writtenByOthers(List<Touch> touches) {
        Set<String> others = new HashSet<>();
        Map<String, Long> leftAt = new HashMap<>();
        for (Touch touch : touches) {
            Long left = leftAt.remove(touch.file());
            if (touch.kind() == Touch.Kind.SHARES
                    || (left != null && left < touch.mark().length())) {
                others.add(touch.file());
            } else if (touch.kind() == Touch.Kind.LEAVES) {
                leftAt.put(touch.file(), touch.mark().length());
            }
        }
        leftAt.forEach((file, length) -> {
            // It may be shorter for having lost its last writes.
            if (FileVersion.of(pathOf(file)).size() > length) {
                others.add(file);
            }
        });
        return others;
    }

    private void cut(Path file, long length) throws IOException {
        environment.checkAllowed(file);
        // What looks done is synced all the same, for an earlier start may have died before it could.
        if (length == DID_NOT_EXIST && Files.isDirectory(file.resolveSibling(""))) {
            Files.deleteIfExists(file);
            DurableFiles.syncName(file);
        } else if (Files.isRegularFile(file)) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.truncate(length).force(false);
            }
        }
    }

    /** Another crash must still find which files are not the sink's alone. */
    private void beginAgain(Set<String> others) throws IOException {
        SortedMap<Long, Path> stale = logs().tailMap(epoch);
        if (stale.isEmpty()) {
            return;
        }
        Path next = folder.resolve("next");
        Files.deleteIfExists(next);
        append(
                next,
                others.stream()
                        .map(file -> new Touch(Touch.Kind.SHARES, file, Mark.EMPTY))
                        .toList());
        DurableFiles.rename(next, folder.resolve(PREFIX + epoch));
        for (Path log : stale.tailMap(epoch + 1).values()) {
            Files.delete(log);
        }
        DurableFiles.syncName(next);
    }

    private synchronized void note(Touch.Kind kind, Path file) {
        Path log = folder.resolve(PREFIX + epoch);
        try {
            DurableFiles.createFolder(folder);
            boolean isNew = !Files.exists(log);
            append(log, List.of(new Touch(kind, nameOf(file), markOf(file))));
            if (isNew) {
                DurableFiles.syncName(log);
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private static void append(Path log, List<Touch> touches) throws IOException {
        try (FileChannel file =
                FileChannel.open(log, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.APPEND)) {
            for (Touch touch : touches) {
                for (ByteBuffer bytes = touch.framed(); bytes.hasRemaining(); ) {
                    file.write(bytes);
                }
            }
            file.force(false);
        }
    }

    private SortedMap<Long, Path> logs() throws IOException {
        SortedMap<Long, Path> logs = new TreeMap<>();
        for (Path file : DurableFiles.list(folder)) {
            String name = String.valueOf(file.getFileName());
            if (name.matches(PREFIX + "\\d{1,18}")) {
                logs.put(Long.parseLong(name.substring(PREFIX.length())), file);
            }
        }
        return logs;
    }

    private static Mark markOf(Path path) throws IOException {
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            return new Mark(Math.max(0, FileVersion.of(path).size()), Checksums.TOO_SHORT);
        }
        try (FileChannel file = FileChannel.open(path)) {
            return Mark.of(file, file.size());
        }
    }

    private BraidException unwritable(IOException cause) {
        BraidException fault = DurableOutput.unwritable("'" + folder + "'", cause);
        return new BraidException(ErrorCode.STATE_UNWRITABLE, fault.problem(), DurableOutput.WAY_OUT).causedBy(cause);
    }
}
