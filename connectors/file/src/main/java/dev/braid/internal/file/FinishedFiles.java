package dev.braid.internal.file;

import dev.braid.connector.Environment;
import dev.braid.internal.file.resume.FileVersion;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Files that have been read, and are deleted or moved only once no checkpoint could need them again. The job's thread
 * adds them, and another lets them go.
 */
final class FinishedFiles {
    private record Finished(Path path, FileVersion version) {}

    private final Schedule schedule;
    private final Environment environment;
    private final Map<String, Finished> byName = new HashMap<>();

    FinishedFiles(Schedule schedule, Environment environment) {
        this.schedule = schedule;
        this.environment = environment;
    }

    synchronized void add(String name, Path path, FileVersion version) {
        byName.put(name, new Finished(path, version));
    }

    /** A file that has been written since is another. */
    synchronized boolean has(String name) {
        Finished file = byName.get(name);
        return file != null && file.version().equals(FileVersion.of(file.path()));
    }

    synchronized SortedMap<String, FileVersion> versions() {
        SortedMap<String, FileVersion> versions = new TreeMap<>();
        byName.forEach((name, file) -> versions.put(name, file.version()));
        return versions;
    }

    /** Disposes of those that had these versions. */
    void release(Map<String, FileVersion> versions) {
        versions.forEach(this::release);
    }

    private synchronized void release(String name, FileVersion version) {
        Finished file = byName.get(name);
        if (file != null && file.version().equals(version)) {
            if (has(name)) {
                schedule.disposeOf(file.path(), environment);
            }
            byName.remove(name);
        }
    }
}
