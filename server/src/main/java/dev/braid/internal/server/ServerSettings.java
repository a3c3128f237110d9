package dev.braid.internal.server;

import dev.braid.connector.Limits;
import dev.braid.internal.runtime.state.MemoryBudget;
import dev.braid.internal.server.catalog.DataFolder;
import dev.braid.internal.server.running.Stop;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.OptionalInt;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How a server is set up.
 *
 * @param address where the REST API listens. Port 0 is any free one
 * @param pushPort where {@code httppush} streams listen, at the same address. If it is not given, the usual port is
 *     opened once a rule needs it
 * @param token what every request to either port must give as a bearer token
 * @param stopPatience how long a rule that is being stopped may wait for its outputs
 * @param atClose how the rules and canvases are stopped when the server is
 * @param memory what the state of all rules and canvases may take together
 */
public record ServerSettings(
        InetSocketAddress address,
        OptionalInt pushPort,
        DataFolder data,
        @Nullable String token,
        @Nullable SSLContext tls,
        Limits limits,
        Clock clock,
        Duration stopPatience,
        Stop atClose,
        MemoryBudget memory) {
    /** Without the token. */
    @Override
    public String toString() {
        return address + " in " + data.path();
    }
}
