package dev.braid.internal.core.connect;

import dev.braid.connector.Commons;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.ServiceLoader;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Where a server takes the records that are pushed to it. Once one is set, every {@code httppush} stream of those commons
 * uses it, and none may choose another.
 *
 * @param token what senders must give as a bearer token, if anything
 */
public record PushPort(
        InetSocketAddress address,
        @Nullable String token,
        @Nullable SSLContext tls) {
    /** What the HTTP connector provides, by {@link ServiceLoader}, so that a server need not know it. */
    public interface Opener {
        /** Returns the address that it listens on. */
        InetSocketAddress open(PushPort port, Commons commons);
    }

    public PushPort {
        if (token == null && !address.getAddress().isLoopbackAddress()) {
            throw new IllegalArgumentException("a port that other machines can reach needs a token");
        }
    }

    /** The port that has been set for these commons, if any. */
    public static Optional<PushPort> of(Commons commons) {
        return Optional.ofNullable(commons.get(Choice.class, Choice::new).port);
    }

    /** Makes this the port of the commons. It opens when the first stream is read, and closes with the commons. */
    public void setIn(Commons commons) {
        commons.get(Choice.class, Choice::new).port = this;
    }

    /** As {@link #setIn}, but opens the port now, so that it answers 404 until a stream is read. Port 0 is any free one. */
    public InetSocketAddress openIn(Commons commons) {
        setIn(commons);
        return ServiceLoader.load(Opener.class).findFirst().orElseThrow().open(this, commons);
    }

    /** Without the token. */
    @Override
    public String toString() {
        return address.getHostString() + ":" + address.getPort();
    }

    private static final class Choice {
        volatile @Nullable PushPort port;
    }
}
