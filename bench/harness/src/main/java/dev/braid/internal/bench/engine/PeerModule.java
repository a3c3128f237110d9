package dev.braid.internal.bench.engine;

import dev.braid.internal.bench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A Maven module in {@code bench/peers}, whose main class takes a script, a data directory and an output file. */
record PeerModule(Path home, String name, String mainClass) {
    void build() throws IOException, InterruptedException {
        Process build = new ProcessBuilder(home.resolve("build").toString(), "peers/" + name)
                .inheritIO()
                .start();
        if (build.waitFor() != 0) {
            throw new IOException("Building " + name + " failed. Fix the error above, or leave it out of --engines.");
        }
    }

    Path target() {
        return directory().resolve("target");
    }

    Path jar() {
        return target().resolve("braid-bench-" + name + ".jar");
    }

    Path libraries() {
        return target().resolve("lib");
    }

    Path library(String artifact) throws IOException {
        return libraries().resolve(artifact + "-" + versionOf(artifact) + ".jar");
    }

    String versionOf(String artifact) throws IOException {
        String prefix = artifact + "-";
        try (Stream<Path> jars = Files.list(libraries())) {
            return jars.map(jar -> jar.getFileName().toString())
                    .filter(file -> file.startsWith(prefix))
                    .map(file -> file.substring(prefix.length(), file.length() - ".jar".length()))
                    .findFirst()
                    .orElseThrow(
                            () -> new IOException(artifact + " is missing. Delete " + target() + " and run again."));
        }
    }

    /** The command that starts the peer's JVM, up to its main class. */
    List<String> java(List<String> options, Path classPathDirectory) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-XX:+UseParallelGC");
        command.addAll(options);
        command.addAll(List.of("-cp", jar() + ":" + classPathDirectory + "/*", mainClass));
        return command;
    }

    List<String> command(List<String> java, Workload workload, Path data, Path output) {
        Path script = directory().resolve("workloads").resolve(workload.scriptName());
        return Stream.concat(java.stream(), Stream.of(script, data, output).map(Path::toString))
                .toList();
    }

    private Path directory() {
        return home.resolve("peers").resolve(name);
    }
}
