package dev.braid.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real broker on loopback, which the tests of one JVM share. It creates topics on demand, as brokers do by default. */
public final class KafkaBroker {
    /** The one login that {@link #loginAddress} takes, with SASL's PLAIN. */
    public static final String USER = "braid";

    public static final String PASSWORD = "open-sesame";

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static KafkaBroker shared;

    private final Properties config = new Properties();
    private final String address = "127.0.0.1:" + freePort();
    private final String loginAddress = "127.0.0.1:" + freePort();
    private final String tlsAddress = "127.0.0.1:" + freePort();
    private final String certificate;
    private final AtomicInteger topics = new AtomicInteger();
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private KafkaRaftServer server;

    private KafkaBroker() throws Exception {
        Path folder = Files.createTempDirectory("braid-kafka");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            // A broker that loses its folder ends the process with status 1, while other hooks may still be running.
            Exit.setHaltProcedure((status, message) -> {});
            Exit.setExitProcedure((status, message) -> {});
            delete(folder);
        }));
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .setDirectories(List.of(folder.toString()))
                .setMetadataLogDirectory(folder.toString())
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .run();
        String controller = "127.0.0.1:" + freePort();
        String listeners = "PLAINTEXT://" + address + ",SASL_PLAINTEXT://" + loginAddress + ",SSL://" + tlsAddress;
        certificate = addSelfSignedKey(folder.resolveSibling(folder.getFileName() + ".p12"));
        config.put("process.roles", "broker,controller");
        config.put("node.id", "1");
        config.put("log.dirs", folder.toString());
        config.put("listeners", listeners + ",CONTROLLER://" + controller);
        config.put("advertised.listeners", listeners);
        config.put(
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,SSL:SSL,CONTROLLER:PLAINTEXT");
        config.put("controller.listener.names", "CONTROLLER");
        config.put("controller.quorum.voters", "1@" + controller);
        config.put("sasl.enabled.mechanisms", "PLAIN");
        config.put(
                "listener.name.sasl_plaintext.plain.sasl.jaas.config",
                PlugIns.PLAIN_LOGIN + " required user_" + USER + "=\"" + PASSWORD + "\";");
        config.put("group.initial.rebalance.delay.ms", "0");
        // Tests give their records timestamps from long ago.
        config.put("log.retention.ms", "-1");
        config.put("log.cleaner.dedupe.buffer.size", String.valueOf(2 << 20));
        for (String one : List.of(
                "offsets.topic.replication.factor",
                "offsets.topic.num.partitions",
                "transaction.state.log.replication.factor",
                "transaction.state.log.num.partitions",
                "transaction.state.log.min.isr")) {
            config.put(one, "1");
        }
        start();
        admin = Admin.create(Map.of("bootstrap.servers", address));
        producer = newProducer(Map.of());
    }

    /** Starts it the first time. It runs until the JVM ends. */
    public static synchronized KafkaBroker shared() {
        if (shared == null) {
            try {
                shared = new KafkaBroker();
            } catch (Exception e) {
                throw new IllegalStateException("the test broker did not start", e);
            }
        }
        return shared;
    }

    /** What {@code BROKERS} or {@code bootstrap.servers} takes. */
    public String address() {
        return address;
    }

    public String loginAddress() {
        return loginAddress;
    }

    public String tlsAddress() {
        return tlsAddress;
    }

    /** The certificate that {@link #tlsAddress} shows, as PEM. */
    public String certificate() {
        return certificate;
    }

    public Admin admin() {
        return admin;
    }

    /** Creates a topic with a name that no other test has, and returns that. */
    public String newTopic(int partitions) {
        return newTopic(partitions, Map.of());
    }

    public String newTopic(int partitions, Map<String, String> settings) {
        return createTopic("topic-" + topics.incrementAndGet(), partitions, settings);
    }

    /** Returns the name, once every partition has a leader. */
    public String createTopic(String name, int partitions, Map<String, String> settings) {
        await(admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(settings)))
                .all());
        awaitLeaders(name, partitions);
        return name;
    }

    public void growTopic(String name, int partitions) {
        await(admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions)))
                .all());
        awaitLeaders(name, partitions);
    }

    /** Returns once the broker has them all. */
    public void send(List<ProducerRecord<byte[], byte[]>> records) {
        List<Future<RecordMetadata>> answers = new ArrayList<>();
        records.forEach(record -> answers.add(producer.send(record)));
        producer.flush();
        answers.forEach(KafkaBroker::await);
    }

    /** A null value is a tombstone. */
    public void send(String topic, int partition, long timestamp, String key, String value) {
        send(List.of(new ProducerRecord<>(topic, partition, timestamp, bytes(key), bytes(value))));
    }

    public KafkaProducer<byte[], byte[]> newProducer(Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", address);
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Every committed record that the topic has now, partition by partition. */
    public List<ConsumerRecord<byte[], byte[]>> read(String topic) {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", address, "isolation.level", "read_committed", "fetch.max.wait.ms", 10);
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions =
                    partitions(topic, consumer.partitionsFor(topic).size());
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
        }
        records.sort(Comparator.comparingInt(ConsumerRecord::partition));
        return records;
    }

    /** As {@link #read}, once every commit has ended. A commit returns a moment before its records can be read. */
    public List<ConsumerRecord<byte[], byte[]>> readSettled(String topic) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (await(admin.listTransactions().all()).stream()
                .anyMatch(open -> open.state() == TransactionState.PREPARE_COMMIT)) {
            if (deadline - System.nanoTime() < 0) {
                throw new IllegalStateException("a commit has not ended");
            }
        }
        return read(topic);
    }

    /** The group's committed offset in each of the topic's partitions, by number. */
    public Map<Integer, Long> committed(String group, String topic) {
        Map<Integer, Long> offsets = new TreeMap<>();
        await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .forEach((partition, offset) -> {
                    if (partition.topic().equals(topic) && offset != null) {
                        offsets.put(partition.partition(), offset.offset());
                    }
                });
        return offsets;
    }

    public String setting(String topic, String name) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return await(admin.describeConfigs(List.of(resource)).all())
                .get(resource)
                .get(name)
                .value();
    }

    /** Begins an outage, which {@link #start} ends. */
    public void stop() {
        server.shutdown();
        server.awaitShutdown();
    }

    public void start() {
        server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
        server.startup();
    }

    /** A port on loopback that nothing listens on. */
    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] bytes(String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }

    public static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    /** Returns its certificate. */
    private String addSelfSignedKey(Path store) throws Exception {
        store.toFile().deleteOnExit();
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-genkeypair", "-alias", "broker", "-keyalg", "EC", "-dname", "CN=broker"));
        command.addAll(List.of("-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD, "-keystore", store.toString()));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        if (keytool.waitFor() != 0) {
            throw new IllegalStateException(output);
        }
        config.put("ssl.keystore.type", "PKCS12");
        config.put("ssl.keystore.location", store.toString());
        config.put("ssl.keystore.password", PASSWORD);
        byte[] encoded = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray())
                .getCertificate("broker")
                .getEncoded();
        return "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(encoded)
                + "\n-----END CERTIFICATE-----\n";
    }

    private void awaitLeaders(String topic, int count) {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", address, "allow.auto.create.topics", false, "retry.backoff.ms", 10);
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            Map<TopicPartition, Long> unused = consumer.endOffsets(partitions(topic, count), PATIENCE);
        }
    }

    private static List<TopicPartition> partitions(String topic, int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> new TopicPartition(topic, number))
                .toList();
    }

    private static <T> T await(Future<T> answer) {
        try {
            return answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static void delete(Path folder) {
        try {
            Utils.delete(folder.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
