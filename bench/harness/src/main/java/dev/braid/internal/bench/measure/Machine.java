package dev.braid.internal.bench.measure;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Facts about where the benchmark runs. */
public final class Machine {
    private Machine() {}

    public static String hardware() throws IOException, InterruptedException {
        long memoryBytes =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return String.format(
                Locale.ROOT,
                "%d cores of %s, %.0f GiB of memory",
                Runtime.getRuntime().availableProcessors(),
                processor(),
                memoryBytes / (double) (1L << 30));
    }

    public static String software() {
        return System.getProperty("os.name") + " " + System.getProperty("os.version") + ", "
                + System.getProperty("java.vm.name") + " " + Runtime.version();
    }

    /** Gives what a command prints, or nothing if it is not installed or fails. */
    public static Optional<String> ask(String... command) throws InterruptedException {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            try (InputStream printed = process.getInputStream()) {
                String answer = new String(printed.readAllBytes(), StandardCharsets.UTF_8).strip();
                return process.waitFor() == 0 ? Optional.of(answer) : Optional.empty();
            }
        } catch (IOException notInstalled) {
            return Optional.empty();
        }
    }

    private static String processor() throws IOException, InterruptedException {
        Path description = Path.of("/proc/cpuinfo");
        Optional<String> model = Files.isReadable(description)
                ? Files.readAllLines(description).stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst()
                : ask("sysctl", "-n", "machdep.cpu.brand_string");
        return model.orElse(System.getProperty("os.arch"));
    }
}
