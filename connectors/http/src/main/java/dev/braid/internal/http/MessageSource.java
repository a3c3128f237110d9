package dev.braid.internal.http;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.message.MessagePositions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the HTTP sources share: each request or reply is a message, and messages are counted from 1. */
abstract class MessageSource implements Source {
    final String name;
    final MessageFormat format;

    MessageSource(Endpoint endpoint, Environment environment) {
        this.name = endpoint.name();
        this.format = MessageFormat.of(endpoint, environment.limits());
    }

    @Override
    public final boolean canBeReadAgain() {
        return false;
    }

    @Override
    public final Optional<List<String>> columns() {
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
