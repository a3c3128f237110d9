package dev.braid.internal.mqtt;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Has a broker forget a session, by connecting once more without it, which is the only way in MQTT 3.1.1. */
final class SessionEnding implements Connection.Listener {
    private static final long PATIENCE_SECONDS = 5;

    private final CompletableFuture<Boolean> connected = new CompletableFuture<>();

    private SessionEnding() {}

    /** It makes one attempt, and returns whether that succeeded. */
    static boolean end(String sourceName, Broker broker) {
        SessionEnding ending = new SessionEnding();
        try (Connection connection = new Connection(sourceName, broker.withoutSession(), ending)) {
            connection.protocol().connect();
            return ending.connected
                    .completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
    }

    @Override
    public void onConnected(boolean sessionPresent) {
        connected.complete(true);
    }

    @Override
    public void onOutage(String trouble) {
        connected.complete(false);
    }

    @Override
    public void onRefused(Causes.Refusal refusal) {
        connected.complete(false);
    }

    @Override
    public void onEnded() {
        connected.complete(false);
    }
}
