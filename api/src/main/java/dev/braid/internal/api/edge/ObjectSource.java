package dev.braid.internal.api.edge;

import dev.braid.connector.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source whose records are in this process, and are counted from 1. */
abstract class ObjectSource implements Source {
    private final String name;

    ObjectSource(String name) {
        this.name = name;
    }

    @Override
    public final boolean canBeReadAgain() {
        return false;
    }

    @Override
    public final Optional<List<String>> columns() {
        return Optional.empty();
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
        return name + ":" + offset;
    }
}
