package dev.braid.internal.formats.message;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What sources of messages share: they are read once, and their messages are counted from 1. */
public abstract class MessageSource implements Source {
    protected final String name;
    protected final MessageFormat format;
    protected final Environment environment;

    protected MessageSource(Endpoint endpoint, Environment environment) {
        this.name = endpoint.name();
        this.format = MessageFormat.of(endpoint, environment);
        this.environment = environment;
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public final boolean canBeReadAgain() {
        return false;
    }

    @Override
    public Optional<List<String>> columns() {
        return format.columns(List.of());
    }

    @Override
    public final List<Map<String, @Nullable Object>> sample() {
        return List.of();
    }

    @Override
    public final List<Path> files() {
        return List.of();
    }

    @Override
    public final String position(int part, long offset) {
        return MessagePositions.describe(name, part, offset);
    }
}
