package dev.braid.internal.bench.live;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the parts that are named, or all but the soak, and prints what each found. */
public final class LiveBenchmark {
    /** One measurement, on a server that nothing else has used. */
    interface Part {
        String measure(Broker broker, Server server) throws IOException, InterruptedException;
    }

    private LiveBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Map<String, Part> parts = new LinkedHashMap<>();
        parts.put("rate", Rate::measure);
        parts.put("journal", JournalCost::measure);
        parts.put("latency", Latency::measure);
        parts.put("footprint", Footprint::ofFiveRules);
        parts.put("crowd", Footprint::ofTwoHundredRules);
        List<String> chosen = arguments.length == 0 ? List.copyOf(parts.keySet()) : List.of(arguments);
        parts.put("soak", Soak::measure);
        if (!parts.keySet().containsAll(chosen)) {
            System.err.println("Name any of: " + String.join(" ", parts.keySet()));
            System.exit(2);
        }
        Path home = Path.of(System.getProperty("bench.home", "bench")).toAbsolutePath();
        for (String name : chosen) {
            Path scratch = Files.createTempDirectory(home.resolve("live/target"), name + "-");
            try (Broker broker = new Broker(scratch);
                    Server server = new Server(home.resolveSibling("braid"), scratch, broker)) {
                System.out.println(
                        "- " + name + ": " + requireNonNull(parts.get(name)).measure(broker, server));
            }
        }
    }
}
