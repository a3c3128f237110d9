package dev.braid.internal.memory;

import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.message.MessagePositions;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is published, from when it is read, to the topics that match a filter. */
final class MemorySource implements Source {
    private final String name;
    private final Environment environment;
    private final Topics topics;
    private final TopicFilter filter;
    private final MessageFormat format;
    private volatile @Nullable Subscription subscription;

    MemorySource(Endpoint endpoint, Environment environment) {
        EndpointSettings settings = new EndpointSettings(endpoint);
        this.name = endpoint.name();
        this.environment = environment;
        this.topics = Topics.of(environment.commons());
        this.filter = TopicFilter.of(settings.required("DATASOURCE", "merged"));
        this.format = MessageFormat.of(endpoint, environment);
        if (!filter.isWellFormed()) {
            throw settings.invalid(
                    "DATASOURCE",
                    "is not a topic filter",
                    "A + or # must be a whole level, and # the last, as in plant/+/temp or plant/#.");
        }
    }

    TopicFilter filter() {
        return filter;
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public boolean hasLanes() {
        return true;
    }

    @Override
    public boolean isListening(int lane) {
        Subscription current = subscription;
        return current != null && !current.hasWaiting(lane);
    }

    @Override
    public List<String> metadata() {
        return EventDecoder.METADATA;
    }

    @Override
    public Optional<List<String>> columns() {
        return format.columns(List.of());
    }

    @Override
    public String position(int part, long offset) {
        return MessagePositions.describe(partName(part), 0, offset);
    }

    @Override
    public String partName(int part) {
        Subscription current = subscription;
        return name + "[" + requireNonNullElse(current == null ? null : current.laneName(part), "") + "]";
    }

    @Override
    public Runnable keepNewestBy(String keyField) {
        KeptTable table = new KeptTable(filter, format, keyField);
        topics.keep(name, table);
        return () -> topics.forget(name, table);
    }

    @Override
    public SourceReader read(Selection selection) {
        Subscription started = new Subscription(
                topics, filter, new EventDecoder(format, selection), problem -> environment.warn(name + " " + problem));
        subscription = started;
        topics.subscribe(name, started);
        return started;
    }
}
