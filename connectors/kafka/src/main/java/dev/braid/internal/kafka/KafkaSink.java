package dev.braid.internal.kafka;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Recovery;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.formats.outbox.Outbox;
import dev.braid.internal.formats.outbox.OutboxWriter;
import dev.braid.internal.formats.outbox.SavedOutbox;
import dev.braid.internal.formats.send.Address;
import dev.braid.internal.formats.send.MessageWriter;
import dev.braid.internal.formats.send.SendSettings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A topic, or a template for one, that gets records. It connects only when it is recovered or started. */
final class KafkaSink implements Sink {
    private final ClientSettings client;
    private final SendSettings sending;
    private final Address topic;
    private final @Nullable Address key;
    private final Map<String, Address> headers;
    private final List<Metadata> carried;
    private final Map<String, Object> producerConfig;
    private final boolean wantsExactlyOnce;
    private final Environment environment;
    private @Nullable SavedOutbox saved;

    private KafkaSink(Endpoint endpoint, Environment environment) {
        EndpointSettings settings = new EndpointSettings(endpoint);
        this.client = new ClientSettings(endpoint, environment);
        this.sending = SendSettings.of(endpoint, environment);
        this.topic = topicOf(settings);
        this.key = settings.text("KEY")
                .map(text -> Address.of(settings, "KEY", text, Address.Kind.TEXT))
                .orElse(null);
        this.headers = headersOf(settings);
        this.carried = sending.batches() ? List.of() : carriedBy(settings);
        this.producerConfig = producerConfig(settings, client);
        this.wantsExactlyOnce = SavedOutbox.wantsExactlyOnce(settings);
        this.environment = environment;
    }

    static Sink open(Endpoint endpoint, Environment environment) {
        return new KafkaSink(endpoint, environment);
    }

    ClientSettings client() {
        return client;
    }

    SendSettings sending() {
        return sending;
    }

    Address topic() {
        return topic;
    }

    @Nullable
    Address key() {
        return key;
    }

    /** The templates of those that every record is given, by name. */
    Map<String, Address> headers() {
        return headers;
    }

    /** What a record keeps of the one that it was made from. */
    List<Metadata> carried() {
        return carried;
    }

    Map<String, Object> producerConfig() {
        return producerConfig;
    }

    Environment environment() {
        return environment;
    }

    @Override
    public List<String> carriedMetadata() {
        return carried.stream().map(Metadata::label).toList();
    }

    @Override
    public void recover(Recovery recovery) {
        saved = new SavedOutbox(
                client.endpointName(),
                recovery,
                wantsExactlyOnce,
                () -> Transactions.readMark(client, client.idWithin(recovery.jobId())));
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        RecordMaker records = new RecordMaker(this, layouts);
        if (saved != null) {
            return startWithState(saved, records, layouts);
        }
        Sender sender = new Sender(this, records, layouts.size());
        SinkWriter writer = new MessageWriter(sending, layouts, records.addresses(), environment.clock(), sender);
        sender.start();
        return writer;
    }

    private SinkWriter startWithState(SavedOutbox state, RecordMaker records, List<Layout> layouts) {
        TopicTarget target = new TopicTarget(this, client.idWithin(state.jobId()));
        Outbox outbox = new Outbox(state, layouts, target, environment);
        SinkWriter messages = new MessageWriter(
                sending, layouts, records.addresses(), environment.clock(), StagedRecord.transportTo(outbox, records));
        target.open();
        outbox.start();
        return new OutboxWriter(messages, outbox);
    }

    private static Address topicOf(EndpointSettings settings) {
        String topic = settings.required("TOPIC", "alerts");
        Address address = Address.of(settings, "TOPIC", topic, Address.Kind.TEXT);
        if (address.isFixed() && !KafkaProperties.isTopicName(topic)) {
            throw KafkaProperties.notATopic(settings, "TOPIC", topic);
        }
        return address;
    }

    private static Map<String, Address> headersOf(EndpointSettings settings) {
        if (!(settings.json("HEADERS", "{}") instanceof Map<?, ?> given)) {
            throw settings.invalid("HEADERS", "is not an object", "Write one like '{\"line\": \"{{.line}}\"}'.");
        }
        Map<String, Address> headers = new LinkedHashMap<>();
        given.forEach((name, value) -> {
            if (value != null) {
                headers.put(name.toString(), Address.of(settings, "HEADERS", Values.text(value), Address.Kind.TEXT));
            }
        });
        return headers;
    }

    private static List<Metadata> carriedBy(EndpointSettings settings) {
        Map<String, Metadata> all = new LinkedHashMap<>();
        all.put("key", Metadata.RAWKEY);
        all.put("headers", Metadata.RAWHEADERS);
        all.put("timestamp", Metadata.TIMESTAMP);
        all.put("tombstone", Metadata.TOMBSTONE);
        if (settings.has("CARRY")) {
            List<String> names = settings.names("CARRY").stream()
                    .map(name -> name.toLowerCase(Locale.ROOT))
                    .toList();
            if (!names.equals(List.of("none")) && !all.keySet().containsAll(names)) {
                throw settings.invalid(
                        "CARRY",
                        "cannot be '" + String.join(", ", names) + "'",
                        "List some of key, headers, timestamp and tombstone, or give none.");
            }
            all.keySet().retainAll(names);
        }
        return List.copyOf(all.values());
    }

    private static Map<String, Object> producerConfig(EndpointSettings settings, ClientSettings client) {
        Map<String, Object> defaults = new HashMap<>();
        defaults.put("acks", settings.choice("REQUIREDACKS", "all", "-1", "0", "1"));
        if (settings.has("MAXATTEMPTS")) {
            defaults.put("retries", String.valueOf(settings.number("MAXATTEMPTS", 1, 1, Integer.MAX_VALUE) - 1));
        }
        defaults.put("buffer.memory", 64L << 20);
        defaults.put("send.buffer.bytes", -1);
        // Each request costs the broker about as much as hundreds of records do. Kafka Streams waits 100 ms.
        defaults.put("linger.ms", 20);
        // An outage holds the job back, and fails no row.
        defaults.put("delivery.timeout.ms", Integer.MAX_VALUE);
        defaults.put("max.block.ms", 5000);
        // To start afresh in an outage forgets the partitions, and the next record would wait on the job's thread.
        defaults.put("metadata.recovery.strategy", "none");
        // To ask anew about a topic that was forgotten would wait, and might create it.
        defaults.put("metadata.max.idle.ms", Integer.MAX_VALUE);
        Map<String, Object> config = client.over(defaults);
        boolean idempotent = List.of("all", "-1").contains(config.get("acks"))
                && !"0".equals(config.get("retries"))
                && !client.given("enable.idempotence").orElse("true").equalsIgnoreCase("false");
        // Without idempotence, a batch that is tried again could land behind a later one.
        config.putIfAbsent("enable.idempotence", idempotent);
        if (!idempotent) {
            config.putIfAbsent("max.in.flight.requests.per.connection", 1);
        }
        return config;
    }
}
