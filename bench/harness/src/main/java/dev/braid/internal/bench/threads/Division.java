package dev.braid.internal.bench.threads;

import java.util.Map;

/** The CPU time of a run of Braid, by what it was spent on. */
public record Division(double operatorSeconds, double poolSeconds, double compilerSeconds, double collectorSeconds) {
    /**
     * Sorts threads by their names.
     *
     * @param secondsByThread by the names that Linux has for a JVM's threads
     * @param poolShare how much of the time of Braid's own threads goes on the pool's tasks
     */
    public static Division of(Map<String, Double> secondsByThread, double poolShare) {
        double start = 0;
        double job = 0;
        double compiler = 0;
        double rest = 0;
        for (Map.Entry<String, Double> thread : secondsByThread.entrySet()) {
            String name = thread.getKey();
            if (name.equals("java") || name.equals("braid-planner")) {
                start += thread.getValue();
            } else if (name.startsWith("braid")) {
                job += thread.getValue();
            } else if (name.contains("Compiler")) {
                compiler += thread.getValue();
            } else {
                rest += thread.getValue();
            }
        }
        return new Division(start + job * (1 - poolShare), job * poolShare, compiler, rest);
    }

    public double totalSeconds() {
        return operatorSeconds + poolSeconds + compilerSeconds + collectorSeconds;
    }

    /** The collector counts, since the launcher picks the serial one. */
    public double serialShare() {
        return (operatorSeconds + collectorSeconds) / totalSeconds();
    }
}
