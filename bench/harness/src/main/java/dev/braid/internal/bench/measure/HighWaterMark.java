package dev.braid.internal.bench.measure;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The most resident memory that a process has had so far, as Linux records it. */
public final class HighWaterMark {
    private HighWaterMark() {}

    static boolean isAvailable() {
        return kibibytes(ProcessHandle.current().pid()) > 0;
    }

    /** Gives zero if the process has ended, or the system has no such record. */
    public static long kibibytes(long processId) {
        try {
            return Files.readAllLines(Path.of("/proc/" + processId + "/status"), StandardCharsets.ISO_8859_1).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(
                            line.replace("VmHWM:", "").replace("kB", "").strip()))
                    .findFirst()
                    .orElse(0);
        } catch (IOException ended) {
            return 0;
        }
    }
}
