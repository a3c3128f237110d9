package dev.braid.internal.mqtt;

import static java.util.Objects.requireNonNullElseGet;

import com.hivemq.client.internal.mqtt.MqttClientConnectionConfig;
import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.MqttClientBuilder;
import com.hivemq.client.mqtt.MqttClientExecutorConfig;
import com.hivemq.client.mqtt.lifecycle.MqttClientConnectedContext;
import com.hivemq.client.mqtt.lifecycle.MqttClientDisconnectedContext;
import com.hivemq.client.mqtt.lifecycle.MqttClientReconnector;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.reactivex.Completable;
import io.reactivex.plugins.RxJavaPlugins;
import io.reactivex.schedulers.Schedulers;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one client connected until it is closed or refused. All connections share a few network threads, which run
 * every callback, so none may wait.
 */
final class Connection implements AutoCloseable {
    /** Called on the network thread. */
    interface Listener {
        void onConnected(boolean sessionPresent);

        /** Called once for each outage, with a sentence or two. */
        void onOutage(String trouble);

        /** Trying again would not help. */
        void onRefused(Causes.Refusal refusal);

        /** There will be no more traffic, after a refusal or a close. */
        void onEnded();
    }

    private static final int NETWORK_THREADS = Math.min(4, (Runtime.getRuntime().availableProcessors() + 1) / 2);

    /** The library keeps one set of threads for each executor, for as long as any of its clients is connected. */
    private static final Executor NETWORK = loop -> {
        Thread thread = new Thread(loop, "braid-mqtt");
        thread.setDaemon(true);
        thread.start();
    };

    private static final int MOST_PACKETS_IN_A_WRITE = 256;
    private static final long FIRST_DELAY_MILLIS = 100;
    private static final long LONGEST_DELAY_MILLIS = 10_000;
    private static final long GOODBYE_SECONDS = 5;
    private static final String NEVER_SUBSCRIBED = "braid/goodbye";

    /** Held here, because the logging system forgets the settings of a logger that nothing refers to. */
    private static final Logger NETTY_LOG = Logger.getLogger("io.netty");

    static {
        // Left alone, both libraries print to standard error. What matters of it also reaches the listeners.
        NETTY_LOG.setUseParentHandlers(false);
        if (RxJavaPlugins.getErrorHandler() == null) {
            RxJavaPlugins.setErrorHandler(failure -> NETTY_LOG.log(Level.FINE, "undeliverable", failure));
        }
    }

    private final String endpointName;
    private final Broker broker;

    private final Listener listener;
    private final Protocol protocol;
    private volatile boolean connected;
    private volatile boolean closed;
    private volatile @Nullable Channel channel;

    // Only the network thread uses these.
    private boolean outageIsReported;
    private long connectedAtNanos;
    private long delayMillis = FIRST_DELAY_MILLIS;

    Connection(String endpointName, Broker broker, Listener listener) {
        this.endpointName = endpointName;
        this.broker = broker;

        this.listener = listener;
        MqttClientBuilder builder = MqttClient.builder()
                .identifier(requireNonNullElseGet(broker.clientId(), Connection::randomId))
                .serverHost(broker.host())
                .serverPort(broker.port())
                .sslConfig(broker.tls())
                .executorConfig(MqttClientExecutorConfig.builder()
                        .nettyExecutor(NETWORK)
                        .nettyThreads(NETWORK_THREADS)
                        .applicationScheduler(Schedulers.from(Runnable::run))
                        .build())
                .addConnectedListener(this::onConnected)
                .addDisconnectedListener(this::onDisconnected);
        protocol = broker.speaksVersion5() ? new Version5(builder, broker) : new Version3(builder, broker);
    }

    Protocol protocol() {
        return protocol;
    }

    boolean isConnected() {
        return connected;
    }

    /**
     * Stops or starts the reading of the socket, until the next connection. The library's own flow control reads on, and
     * drops QoS 0 messages once 65,535 wait.
     */
    void setReading(boolean reads) {
        Channel current = channel;
        if (current != null) {
            current.config().setAutoRead(reads || closed);
        }
    }

    String describe(Causes.Refusal refusal) {
        return subject() + " " + refusal.problem() + ".";
    }

    BraidException error(ErrorCode code, Causes.Refusal refusal) {
        return new BraidException(code, describe(refusal), refusal.fix());
    }

    /**
     * Some brokers, such as Artemis, drop the packets that they have yet to handle when a connection ends. So this first
     * makes a request that changes nothing: its answer shows that the last messages and acknowledgements have counted.
     */
    @Override
    public void close() {
        closed = true;
        setReading(true);
        if (connected) {
            awaitBriefly(protocol.unsubscribe(NEVER_SUBSCRIBED));
            awaitBriefly(protocol.disconnect());
        }
    }

    private static void awaitBriefly(Completable request) {
        CountDownLatch answered = new CountDownLatch(1);
        request.onErrorComplete().doOnComplete(answered::countDown).subscribe();
        try {
            boolean unused = answered.await(GOODBYE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void onConnected(MqttClientConnectedContext context) {
        // The socket is not in the library's public interface. A test of back-pressure holds each version to this cast.
        Channel opened = ((MqttClientConnectionConfig)
                        context.getClientConfig().getConnectionConfig().orElseThrow())
                .getChannel();
        // The library writes each acknowledgement to the socket alone. This sends those of one moment together.
        opened.pipeline().addFirst(new FlushConsolidationHandler(MOST_PACKETS_IN_A_WRITE, true));
        channel = opened;
        connected = true;
        outageIsReported = false;
        connectedAtNanos = System.nanoTime();
        if (closed) {
            protocol.disconnect().onErrorComplete().subscribe();
        } else {
            listener.onConnected(protocol.isSessionPresent(context));
        }
    }

    private void onDisconnected(MqttClientDisconnectedContext context) {
        boolean wasConnected = connected;
        connected = false;
        if (closed) {
            listener.onEnded();
            return;
        }
        Causes.Refusal refusal = Causes.refusalOfConnection(context.getCause());
        if (refusal != null) {
            listener.onRefused(refusal);
            listener.onEnded();
            return;
        }
        if (!outageIsReported) {
            outageIsReported = true;
            listener.onOutage(subject() + (wasConnected ? " was lost (" : " cannot be reached (")
                    + Causes.reason(context.getCause()) + "). Braid keeps trying to connect.");
        }
        // A connection that ends at once, as when two clients share an id, must not start the delays afresh.
        if (wasConnected && System.nanoTime() - connectedAtNanos > TimeUnit.MILLISECONDS.toNanos(delayMillis)) {
            delayMillis = FIRST_DELAY_MILLIS;
        }
        reconnectLater(context.getReconnector());
    }

    private void reconnectLater(MqttClientReconnector reconnector) {
        // The spread keeps clients that lost one broker from all coming back at the same moment.
        long spreadMillis = ThreadLocalRandom.current().nextLong(delayMillis / 2, delayMillis + 1);
        delayMillis = Math.min(2 * delayMillis, LONGEST_DELAY_MILLIS);
        CompletableFuture<Boolean> due =
                new CompletableFuture<Boolean>().completeOnTimeout(true, spreadMillis, TimeUnit.MILLISECONDS);
        reconnector
                .reconnectWhen(due, (unused, failure) -> {
                    if (closed) {
                        reconnector.reconnect(false);
                        listener.onEnded();
                    }
                })
                .republishIfSessionExpired(true)
                // The library would not say if the broker refused, so the listener subscribes again itself.
                .resubscribeIfSessionExpired(false);
    }

    private String subject() {
        return "The broker of '" + endpointName + "', " + broker + ",";
    }

    /** Within the 23 letters and digits that every broker must accept. */
    private static String randomId() {
        return "braid" + Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
    }
}
