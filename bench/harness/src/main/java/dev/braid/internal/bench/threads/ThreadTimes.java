package dev.braid.internal.bench.threads;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The CPU time of each thread of a process. Linux forgets it when a thread ends, so it is read again and again. */
public final class ThreadTimes {
    private static final int POLL_MILLIS = 10;
    private static final double TICKS_PER_SECOND = 100;

    // Places in a stat line, counting from the field after the name.
    private static final int USER_TICKS = 11;
    private static final int SYSTEM_TICKS = 12;

    private ThreadTimes() {}

    public static boolean isAvailable() {
        return Files.isDirectory(Path.of("/proc/self/task"));
    }

    /** Runs a command whose first process does the work, and adds up the times of threads with one name. */
    public static Map<String, Double> secondsByName(List<String> command, Path log)
            throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        process.getOutputStream().close();
        Map<Path, Sighting> latest = new HashMap<>();
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            look(Path.of("/proc/" + process.pid() + "/task"), latest);
        }
        if (process.exitValue() != 0) {
            throw new IOException(
                    String.join(" ", command) + "\nended with status " + process.exitValue() + ". See " + log);
        }
        return latest.values().stream().collect(Collectors.toMap(Sighting::name, Sighting::seconds, Double::sum));
    }

    private static void look(Path tasks, Map<Path, Sighting> latest) {
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(tasks)) {
            for (Path thread : threads) {
                latest.put(thread, parse(Files.readString(thread.resolve("stat"), StandardCharsets.ISO_8859_1)));
            }
        } catch (IOException | DirectoryIteratorException ended) {
            // A thread has just ended. The others are seen at the next look.
        }
    }

    /** The name is in brackets, and may itself have brackets and spaces. */
    static Sighting parse(String stat) {
        int nameEnd = stat.lastIndexOf(')');
        String[] fields = stat.substring(nameEnd + 2).split(" ", -1);
        long ticks = Long.parseLong(fields[USER_TICKS]) + Long.parseLong(fields[SYSTEM_TICKS]);
        return new Sighting(stat.substring(stat.indexOf('(') + 1, nameEnd), ticks / TICKS_PER_SECOND);
    }

    record Sighting(String name, double seconds) {}
}
