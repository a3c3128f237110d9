package dev.braid.internal.flink.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.Values;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A JobManager and two TaskManagers, each a process of its own with nothing of Braid's on its class path. */
public final class StandaloneCluster {
    public static final int SLOTS_PER_TASK_MANAGER = 3;

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String JOB_MANAGER = "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint";
    private static final String TASK_MANAGER = "org.apache.flink.runtime.taskexecutor.TaskManagerRunner";

    private static StandaloneCluster shared;

    private final HttpClient http = HttpClient.newHttpClient();
    private final Map<String, Process> processes = new ConcurrentHashMap<>();
    private final Path folder;
    private final int restPort;
    private int taskManagersStarted;

    private StandaloneCluster() throws IOException {
        restPort = freePort();
        folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "cluster");
        Files.writeString(
                folder.resolve("config.yaml"), """
                jobmanager.rpc.address: 127.0.0.1
                jobmanager.rpc.port: %d
                jobmanager.bind-host: 127.0.0.1
                taskmanager.host: 127.0.0.1
                taskmanager.bind-host: 127.0.0.1
                rest.address: 127.0.0.1
                rest.bind-address: 127.0.0.1
                rest.port: %d
                io.tmp.dirs: %s
                web.tmpdir: %<s
                heartbeat.interval: 500ms
                heartbeat.timeout: 30s
                metrics.fetcher.update-interval: 500ms
                taskmanager.numberOfTaskSlots: %d
                taskmanager.cpu.cores: 1
                taskmanager.memory.task.heap.size: 256m
                taskmanager.memory.task.off-heap.size: 0b
                taskmanager.memory.framework.heap.size: 128m
                taskmanager.memory.framework.off-heap.size: 128m
                taskmanager.memory.managed.size: 128m
                taskmanager.memory.network.min: 64m
                taskmanager.memory.network.max: 64m
                taskmanager.memory.jvm-metaspace.size: 256m
                taskmanager.memory.jvm-overhead.min: 192m
                taskmanager.memory.jvm-overhead.max: 192m
                """.formatted(freePort(), restPort, folder, SLOTS_PER_TASK_MANAGER));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> processes.values().forEach(Process::destroyForcibly)));
        start("job-manager", JOB_MANAGER);
    }

    /** The one cluster of this process, with both of its TaskManagers running. */
    public static synchronized StandaloneCluster shared() throws IOException, InterruptedException {
        if (shared == null) {
            shared = new StandaloneCluster();
        }
        shared.complete();
        return shared;
    }

    public String address() {
        return "127.0.0.1:" + restPort;
    }

    /** Flink's own jars, as in the {@code lib} folder of its distribution. */
    public static String classPath() throws IOException {
        return Files.readString(Path.of("target", "flink-class-path")).strip()
                + File.pathSeparator
                + Path.of("target", "flink-logger.jar").toAbsolutePath();
    }

    /** The reply of the REST API at a path such as {@code /overview}. */
    public Object get(String path) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address() + path))
                .timeout(PATIENCE)
                .build();
        return JsonText.parse(
                http.send(request, HttpResponse.BodyHandlers.ofString()).body());
    }

    /** The id of the one that runs the first task of the running job's operator with this name. */
    public String taskManagerOf(String operator) throws IOException, InterruptedException {
        return (String) listed(get(pathOf(operator)), "subtasks").get(0).get("taskmanager-id");
    }

    /** How often the running job has gone back to a checkpoint. */
    public long restores() throws IOException, InterruptedException {
        Object counts = Values.object(get(runningJob() + "/checkpoints")).get("counts");
        return Long.parseLong(Values.object(counts).get("restored").toString());
    }

    /** The value that the dashboard shows for the first task of the running job's operator; empty until it has one. */
    public String metric(String operator, String name) throws IOException, InterruptedException {
        return Values.array(get(pathOf(operator) + "/metrics?get=0." + operator + "." + name)).stream()
                .map(metric -> (String) Values.object(metric).get("value"))
                .findFirst()
                .orElse("");
    }

    /** Ends it with SIGKILL. The id is the one that the REST API gives. */
    public void killTaskManager(String id) throws InterruptedException {
        processes.remove(id).destroyForcibly().waitFor();
    }

    private String runningJob() throws IOException, InterruptedException {
        return listed(get("/jobs"), "jobs").stream()
                .filter(job -> Set.of("RUNNING", "RESTARTING").contains(job.get("status")))
                .map(job -> "/jobs/" + job.get("id"))
                .findFirst()
                .orElseThrow();
    }

    private String pathOf(String operator) throws IOException, InterruptedException {
        String job = runningJob();
        return listed(get(job), "vertices").stream()
                .filter(vertex -> ((String) vertex.get("name")).contains(operator))
                .map(vertex -> job + "/vertices/" + vertex.get("id"))
                .findFirst()
                .orElseThrow();
    }

    private static List<Map<?, ?>> listed(Object reply, String field) {
        return Values.array(Values.object(reply).get(field)).stream()
                .<Map<?, ?>>map(Values::object)
                .toList();
    }

    private void complete() throws IOException, InterruptedException {
        while (processes.size() < 3) {
            String id = "task-manager-" + ++taskManagersStarted;
            start(id, TASK_MANAGER, "-Dtaskmanager.resource-id=" + id);
        }
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!isComplete()) {
            assertThat(processes.values())
                    .as("the processes, whose logs are in %s", folder)
                    .allMatch(Process::isAlive);
            assertThat(deadline - System.nanoTime())
                    .as("the time left for the cluster to start")
                    .isPositive();
            TimeUnit.MILLISECONDS.sleep(100);
        }
    }

    private boolean isComplete() throws IOException, InterruptedException {
        try {
            Object listed = Values.object(get("/taskmanagers")).get("taskmanagers");
            return listed != null
                    && Values.array(listed).size() == 2
                    && Values.array(listed).stream()
                            .allMatch(one -> processes.containsKey(
                                    (String) Values.object(one).get("id")));
        } catch (ConnectException notYet) {
            return false;
        }
    }

    private void start(String id, String mainClass, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-cp",
                classPath(),
                mainClass,
                "--configDir",
                folder.toString()));
        command.addAll(List.of(arguments));
        processes.put(
                id,
                new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(folder.resolve(id + ".log").toFile())
                        .start());
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
