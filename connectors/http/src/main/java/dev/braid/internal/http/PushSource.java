package dev.braid.internal.http;

import dev.braid.connector.Chunk;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.message.MessageQueue;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One path on a port. Nothing listens until the job starts to read. */
final class PushSource extends MessageSource {
    private static final int STANDARD_PORT = 10_081;

    private final String path;
    private final String method;
    private final InetSocketAddress address;
    private final @Nullable String token;
    private final Limits limits;

    PushSource(Endpoint endpoint, Environment environment) {
        super(endpoint, environment);
        Settings settings = new Settings(endpoint);
        this.path = settings.required("DATASOURCE", "/readings");
        if (!path.startsWith("/") || path.contains("?")) {
            throw settings.invalid("DATASOURCE", "is not a path", "Write one like /readings.");
        }
        this.method = settings.choice("METHOD", "POST", "PUT");
        this.address = new InetSocketAddress(bindAddress(settings), settings.number("PORT", STANDARD_PORT, 65_535));
        this.token = settings.text("TOKEN").filter(value -> !value.isBlank()).orElse(null);
        if (token == null && !address.getAddress().isLoopbackAddress()) {
            throw settings.invalid(
                    "BIND",
                    "lets other machines send records",
                    "Add TOKEN=\"${env:NAME}\", which they must then give.");
        }
        this.limits = environment.limits();
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public SourceReader read(Selection selection) {
        MessageQueue queue = new MessageQueue(format.chunks(selection, List.of()), MessageQueue.USUAL_CAPACITY_BYTES);
        PushListener listener = PushListener.add(address, path, new PushRoute(method, token, format, queue, limits));
        return new SourceReader() {
            @Override
            public @Nullable Chunk next() {
                return queue.next();
            }

            @Override
            public boolean drain() {
                return queue.drain();
            }

            @Override
            public void close() {
                queue.close();
                listener.remove(path);
            }
        };
    }

    private static InetAddress bindAddress(Settings settings) {
        String bind = settings.text("BIND").orElse("127.0.0.1");
        try {
            return InetAddress.getByName(bind);
        } catch (UnknownHostException e) {
            throw settings.invalid("BIND", "cannot be '" + bind + "'", "Give one of this machine's addresses.")
                    .causedBy(e);
        }
    }
}
