package dev.braid.internal.kafka;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.message.MessageFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A topic, each of whose partitions is a lane. It connects only when it is read. */
final class KafkaSource implements Source {
    private final SourceSettings settings;
    private final MessageFormat format;
    private final Environment environment;
    private @Nullable List<Extent> extents;
    private volatile @Nullable Progress progress;

    private KafkaSource(Endpoint endpoint, Environment environment) {
        this.settings = SourceSettings.of(endpoint, environment);
        this.format = MessageFormat.of(endpoint, environment);
        this.environment = environment;
    }

    static Source open(Endpoint endpoint, Environment environment) {
        return new KafkaSource(endpoint, environment);
    }

    @Override
    public boolean isLive() {
        return !settings.stopsAtEnd();
    }

    @Override
    public boolean isListening() {
        Progress current = progress;
        return current != null && current.isInTouch() && !current.isBehind();
    }

    @Override
    public boolean isListening(int lane) {
        Progress current = progress;
        return current != null && current.isInTouch() && !current.isBehind(lane);
    }

    @Override
    public boolean isLoading() {
        Progress current = progress;
        return current == null || current.isLoading();
    }

    @Override
    public boolean hasBacklog() {
        Progress current = progress;
        return current != null && current.isInTouch() && current.isBehind();
    }

    @Override
    public boolean canBeReadAgain() {
        return settings.stopsAtEnd();
    }

    @Override
    public boolean hasLanes() {
        return true;
    }

    @Override
    public List<String> metadata() {
        return Metadata.NAMES;
    }

    @Override
    public Optional<String> timeMetadata() {
        return Optional.of(Metadata.TIMESTAMP.label());
    }

    @Override
    public Optional<List<String>> columns() {
        return format.columns(List.of());
    }

    @Override
    public String position(int part, long offset) {
        return Offsets.describe(settings.topic(), part, offset);
    }

    @Override
    public synchronized void claim() {
        extents = Extent.of(settings, environment);
    }

    @Override
    public synchronized SourceReader read(Selection selection) {
        if (extents == null) {
            extents = Extent.of(settings, environment);
        }
        Progress started = new Progress(extents);
        TopicReader reader = new TopicReader(
                settings, started, () -> new RecordDecoder(settings.topic(), format, selection), environment);
        reader.start(new Fetcher(settings, extents, started, reader, environment));
        progress = started;
        return reader;
    }
}
