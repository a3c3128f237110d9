package dev.braid.internal.http;

import dev.braid.connector.Commons;
import dev.braid.internal.core.connect.Gate;
import dev.braid.internal.core.connect.PushPort;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The listening ports of one {@link Commons}. A server's stays open; any other closes with the last of its streams. */
final class PushListeners implements AutoCloseable {
    private final Map<InetSocketAddress, PushListener> open = new HashMap<>();
    private final Gate gate;

    private PushListeners(Gate gate) {
        this.gate = gate;
    }

    static PushListeners of(Commons commons) {
        Gate gate = Gate.of(commons);
        return commons.get(PushListeners.class, () -> new PushListeners(gate));
    }

    /** The settings are a server's, or null for a stream's own port. */
    synchronized PushListener at(InetSocketAddress address, @Nullable PushPort ofServer) {
        return open.computeIfAbsent(address, unused -> new PushListener(address, ofServer, gate));
    }

    synchronized void add(InetSocketAddress address, @Nullable PushPort ofServer, String path, PushRoute route) {
        at(address, ofServer).add(path, route);
    }

    synchronized void remove(InetSocketAddress address, String path, PushRoute route) {
        PushListener listener = open.get(address);
        if (listener != null) {
            listener.remove(path, route);
            if (!listener.isNeeded()) {
                open.remove(address);
                listener.close();
            }
        }
    }

    @Override
    public synchronized void close() {
        open.values().forEach(PushListener::close);
        open.clear();
    }
}
