package dev.braid.internal.bench.measure;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** Runs a command as a process of its own, and measures its wall time, CPU time and peak resident memory. */
public final class Meter {
    private static final List<String> GNU_TIME_NAMES = List.of("/usr/bin/time", "time", "gtime");
    private static final int POLL_MILLIS = 2;
    private static final int POLLS_PER_SEARCH = 25;

    private final Optional<String> gnuTime;

    Meter(Optional<String> gnuTime) {
        this.gnuTime = gnuTime;
    }

    /** Prefers GNU time, which has the kernel's exact figure however briefly a process lives. */
    public static Meter forThisSystem() throws InterruptedException {
        for (String name : GNU_TIME_NAMES) {
            if (Machine.ask(name, "--version")
                    .filter(answer -> answer.contains("GNU"))
                    .isPresent()) {
                return new Meter(Optional.of(name));
            }
        }
        return new Meter(Optional.empty());
    }

    public String memorySource() {
        if (gnuTime.isPresent()) {
            return "GNU time";
        }
        return HighWaterMark.isAvailable() ? "VmHWM in /proc, polled every " + POLL_MILLIS + " ms" : "n/a";
    }

    /** Sends whatever the command prints to {@code log}, and fails with that text if the command does. */
    public Measurement run(List<String> command, Path log) throws IOException, InterruptedException {
        Path usageFile = log.resolveSibling(log.getFileName() + ".usage");
        List<String> wrapped = new ArrayList<>();
        gnuTime.ifPresent(time -> wrapped.addAll(List.of(time, "--format=%M %U %S", "--output=" + usageFile)));
        wrapped.addAll(command);
        ProcessBuilder builder =
                new ProcessBuilder(wrapped).redirectErrorStream(true).redirectOutput(log.toFile());
        // Engines that start through a launcher must get the same JDK as the others.
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));

        long startNanos = System.nanoTime();
        Process process = builder.start();
        process.getOutputStream().close();
        OptionalLong peak = gnuTime.isEmpty() && HighWaterMark.isAvailable() ? poll(process) : OptionalLong.empty();
        int status = process.waitFor();
        double seconds = (System.nanoTime() - startNanos) / 1e9;

        if (status != 0) {
            String printed = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            throw new IOException(
                    String.join(" ", command) + "\nended with status " + status + ":\n" + printed.strip());
        }
        if (gnuTime.isEmpty()) {
            return new Measurement(seconds, OptionalDouble.empty(), peak);
        }
        String[] usage = Files.readString(usageFile).strip().split(" ", -1);
        Files.delete(usageFile);
        return new Measurement(
                seconds,
                OptionalDouble.of(Double.parseDouble(usage[1]) + Double.parseDouble(usage[2])),
                OptionalLong.of(Long.parseLong(usage[0])));
    }

    /** Like GNU time, gives the peak of the largest process, so that a launcher does not hide its child. */
    private static OptionalLong poll(Process process) throws InterruptedException {
        long peak = 0;
        List<ProcessHandle> descendants = List.of();
        for (int polls = 0; !process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS); polls++) {
            // Finding descendants reads all of /proc, which is too costly to do every time.
            if (polls % POLLS_PER_SEARCH == 0) {
                descendants = process.descendants().toList();
            }
            peak = Math.max(peak, HighWaterMark.kibibytes(process.pid()));
            for (ProcessHandle descendant : descendants) {
                peak = Math.max(peak, HighWaterMark.kibibytes(descendant.pid()));
            }
        }
        return peak == 0 ? OptionalLong.empty() : OptionalLong.of(peak);
    }
}
