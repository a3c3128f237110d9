package dev.braid.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.text.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;

/** How one source or sink reaches its brokers: its properties, checked and spelled as the Kafka client wants them. */
final class ClientSettings {
    private static final String BROKERS = "bootstrap.servers";
    private static final int LONGEST_PLAIN_NAME = 100;
    private static final Pattern HOST_AND_PORT = Pattern.compile("(\\w+://)?[^\\s/@]+:[0-9]{1,5}");

    /** What Braid must set itself, with what to do instead. */
    private static final Map<String, String> RESERVED = Map.of(
            "auto.offset.reset", "Use START=\"earliest\" or START=\"latest\".",
            "enable.auto.commit", "Give a GROUPID, and offsets are committed as the job takes records.",
            "allow.auto.create.topics", "Create the topic first.",
            "group.instance.id", "Remove it.",
            "group.protocol", "Remove it.",
            "transactional.id", "Remove it.",
            "key.deserializer", "Read the key with meta(key) or meta(rawkey).",
            "value.deserializer", "Use FORMAT.",
            "key.serializer", "Use KEY.",
            "value.serializer", "Use FORMAT.");

    private final Endpoint endpoint;
    private final EndpointSettings settings;
    private final Environment environment;
    private final Map<String, String> given = new TreeMap<>();

    ClientSettings(Endpoint endpoint, Environment environment) {
        this.endpoint = endpoint;
        this.settings = new EndpointSettings(endpoint);
        this.environment = environment;
        endpoint.properties().forEach((name, value) -> {
            if (KafkaProperties.isOfClient(name)) {
                given.put(name.toLowerCase(Locale.ROOT), value);
            }
        });
        Map<String, ConfigDef.ConfigKey> known =
                new TreeMap<>(ProducerConfig.configDef().configKeys());
        known.putAll(ConsumerConfig.configDef().configKeys());
        if (!environment.trustsDefinitions()) {
            given.forEach((name, value) -> PlugIns.refuse(settings, name, value, known.get(name)));
        }
        // A class that the user names may read properties of its own.
        boolean anyName = given.keySet().stream().anyMatch(name -> PlugIns.namesClasses(name, known.get(name)));
        given.replaceAll((name, value) -> checked(name, value, known, anyName));
        addBrokers();
        addSecurity();
    }

    String endpointName() {
        return endpoint.name();
    }

    /** What the ids of a job's sources and sinks start with. */
    static String idPrefixOf(String jobId) {
        return "braid-" + jobId + "-";
    }

    /** A name by which brokers know this source or sink in every run of a job with state. */
    String idWithin(String jobId) {
        String name = endpoint.name();
        boolean isPlain = name.length() <= LONGEST_PLAIN_NAME && KafkaProperties.isTopicName(name);
        return idPrefixOf(jobId) + (isPlain ? name : UUID.nameUUIDFromBytes(name.getBytes(UTF_8)));
    }

    String brokers() {
        return requireNonNull(given.get(BROKERS));
    }

    Optional<String> given(String name) {
        return Optional.ofNullable(given.get(name));
    }

    /** The user's properties, and these where the user gave none. */
    Map<String, Object> over(Map<String, ?> defaults) {
        Map<String, Object> config = new HashMap<>(defaults);
        // Neither is used, and each slows the start.
        config.put("metric.reporters", "");
        config.put("enable.metrics.push", "false");
        config.put(
                "client.id",
                "braid-" + environment.jobName().map(job -> job + "-").orElse("") + endpoint.name());
        config.putAll(given);
        config.remove("group.id");
        return config;
    }

    /** Makes a client, which is when its properties are first tried and its brokers' names looked up. */
    <T> T create(Supplier<T> client) {
        try {
            return client.get();
        } catch (KafkaException e) {
            String why = Failures.why(e);
            if (why.contains("No resolvable bootstrap urls")) {
                why = "no such host was found";
            } else if (given.containsKey("sasl.jaas.config") && why.contains("JAAS config")) {
                // The client would quote a part of it.
                why = "its sasl.jaas.config cannot be read";
            }
            throw new BraidException(
                            ErrorCode.INVALID_PROPERTY,
                            "'" + endpoint.name() + "' cannot connect to Kafka at " + brokers() + ": " + why + ".",
                            "Check its properties.")
                    .causedBy(e);
        }
    }

    private String checked(String name, String value, Map<String, ConfigDef.ConfigKey> known, boolean anyName) {
        String instead = RESERVED.get(name);
        if (instead != null) {
            throw settings.invalid(name, "cannot be set", instead);
        }
        ConfigDef.ConfigKey key = known.get(name);
        if (key == null && !anyName) {
            throw new BraidException(
                    ErrorCode.UNKNOWN_PROPERTY,
                    "Kafka's client has no property " + name + ".",
                    Spelling.closest(name, known.keySet())
                            .map(near -> "Did you mean " + near + "?")
                            .orElse("See Kafka's lists of consumer and producer settings."));
        }
        return name.endsWith("store.location") ? file(name, value).toString() : value;
    }

    private void addBrokers() {
        if (settings.has("BROKERS") && given.containsKey(BROKERS)) {
            throw settings.invalid("BROKERS", "is also given as " + BROKERS, "Remove one.");
        }
        List<String> brokers = settings.names(given.containsKey(BROKERS) ? "BOOTSTRAP.SERVERS" : "BROKERS");
        if (brokers.isEmpty()) {
            throw settings.invalid(
                    "BROKERS",
                    "is missing",
                    "Give it, as in BROKERS=\"localhost:9092\"; in Java it is the job's bootstrap.servers.");
        }
        if (!brokers.stream().allMatch(HOST_AND_PORT.asMatchPredicate())) {
            throw settings.invalid(
                    "BROKERS", "is not a list of hosts and ports", "Write one like \"one:9092,two:9092\".");
        }
        given.put(BROKERS, String.join(",", brokers));
    }

    private void addSecurity() {

        addPem("ROOTCAPATH", "ssl.truststore.certificates", "ssl.truststore.type");
        addPem("CERTIFICATIONPATH", "ssl.keystore.certificate.chain", "ssl.keystore.type");
        addPem("PRIVATEKEYPATH", "ssl.keystore.key", "ssl.keystore.type");
        switch (settings.choice("SASLAUTHTYPE", "none", "plain", "scram", "scram-sha-256", "scram-sha-512")) {
            case "plain" -> addLogin("PLAIN", PlugIns.PLAIN_LOGIN);
            case "scram-sha-256" -> addLogin("SCRAM-SHA-256", PlugIns.SCRAM_LOGIN);
            case "scram", "scram-sha-512" -> addLogin("SCRAM-SHA-512", PlugIns.SCRAM_LOGIN);
            default -> {
                if (!settings.has("SASLAUTHTYPE") && (settings.has("SASLUSERNAME") || settings.has("PASSWORD"))) {
                    throw settings.invalid(
                            "SASLAUTHTYPE", "is missing, so it would not log in", "Give \"plain\" or \"scram\".");
                }
            }
        }
        boolean logsIn = given.containsKey("sasl.mechanism") || given.containsKey("sasl.jaas.config");
        boolean encrypts = given.keySet().stream().anyMatch(name -> name.startsWith("ssl."));
        given.putIfAbsent("security.protocol", (logsIn ? "SASL_" : "") + (encrypts ? "SSL" : "PLAINTEXT"));
        settings.requireCertificatesAreChecked(
                encrypts || given.getOrDefault("security.protocol", "").endsWith("SSL"),
                "Give the broker's certificate, or its issuer's, as ROOTCAPATH.");
        if (!environment.trustsDefinitions()) {
            // The client's own default is Kerberos, with the credentials of the server's process.
            given.putIfAbsent("sasl.mechanism", "PLAIN");
        }
    }

    private void addLogin(String mechanism, String module) {
        given.putIfAbsent("sasl.mechanism", mechanism);
        given.putIfAbsent(
                "sasl.jaas.config",
                module + " required username=" + quoted(settings.required("SASLUSERNAME", "braid")) + " password="
                        + quoted(settings.required("PASSWORD", "${env:KAFKA_PASSWORD}")) + ";");
    }

    private void addPem(String property, String contents, String type) {
        settings.text(property).ifPresent(path -> {
            try {
                given.put(contents, Files.readString(file(property, path)));
                given.put(type, "PEM");
            } catch (IOException e) {
                throw settings.invalid(property, "cannot be read as text", "Give a PEM file.")
                        .causedBy(e);
            }
        });
    }

    private Path file(String property, String path) {
        Path file;
        try {
            file = endpoint.baseFolder().resolve(path);
        } catch (InvalidPathException e) {
            throw settings.invalid(property, "is not a path", "Name a file.").causedBy(e);
        }
        environment.checkAllowed(file);
        if (!Files.isRegularFile(file)) {
            throw settings.invalid(property, "names '" + path + "', which is not a file", "Check the path.");
        }
        return file;
    }

    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }
}
