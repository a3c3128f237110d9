package dev.braid.internal.server.registry;

import dev.braid.internal.sql.rule.Rule;
import dev.braid.internal.sql.rule.RuleOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Starts failed rules again as their {@code restartStrategy} says, on a thread that exists only while there is need. */
final class Restarts implements AutoCloseable {
    /** After this, a failure is a new one, and has all its attempts. */
    private static final Duration HEALTHY_RUN = Duration.ofMinutes(10);

    private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(
            0,
            task -> {
                Thread thread = new Thread(task, "braid-restarts");
                thread.setDaemon(true);
                return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());
    private final Map<String, Integer> attemptsById = new HashMap<>();
    private final Map<String, ScheduledFuture<?>> waitingById = new HashMap<>();

    Restarts() {
        executor.setKeepAliveTime(10, TimeUnit.SECONDS);
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Takes work off a job's thread, which must not wait for the registry. */
    void soon(Runnable task) {
        executor.execute(task);
    }

    /** Returns how long until the next attempt, if the rule has one left. */
    Optional<Duration> schedule(Rule rule, Duration lastRun, Runnable attempt) {
        RuleOptions.RestartStrategy strategy = rule.options().restartStrategy();
        int made = lastRun.compareTo(HEALTHY_RUN) >= 0 ? 0 : attemptsById.getOrDefault(rule.id(), 0);
        if (made >= strategy.attempts()) {
            return Optional.empty();
        }
        attemptsById.put(rule.id(), made + 1);
        double usual = Math.min(strategy.delay().toNanos() * Math.pow(strategy.multiplier(), made), (double)
                strategy.maxDelay().toNanos());
        long nanos = (long) (usual * (1 + strategy.jitter() * (2 * Math.random() - 1)));
        waitingById.put(rule.id(), executor.schedule(attempt, nanos, TimeUnit.NANOSECONDS));
        return Optional.of(Duration.ofNanos(nanos));
    }

    /** Someone has started, stopped or replaced the rule, so its attempts count from none again. */
    void forget(String id) {
        attemptsById.remove(id);
        ScheduledFuture<?> waiting = waitingById.remove(id);
        if (waiting != null) {
            waiting.cancel(false);
        }
    }

    @Override
    public void close() {
        executor.shutdown();
    }
}
