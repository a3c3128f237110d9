package dev.braid.internal.http;

import dev.braid.connector.Commons;
import java.net.http.HttpClient;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The one HTTP client of a {@link Commons}. Its few threads end when it is idle. */
final class SharedClient {
    private static final int THREADS = 4;

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(idlingThreads(THREADS, "braid-http-client"))
            .build();

    static HttpClient of(Commons commons) {
        return commons.get(SharedClient.class, SharedClient::new).client;
    }

    /** A pool that has no threads while it has no work. */
    static ExecutorService idlingThreads(int most, String name) {
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(most, most, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread thread = new Thread(task, name);
                    thread.setDaemon(true);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
