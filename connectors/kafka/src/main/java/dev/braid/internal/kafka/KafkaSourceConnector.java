package dev.braid.internal.kafka;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import java.util.List;

/** Reads a topic. Every job loads this class, so it must load no other until it opens a source. */
public final class KafkaSourceConnector implements SourceConnector {
    @Override
    public String type() {
        return "kafka";
    }

    @Override
    public List<String> properties() {
        return KafkaProperties.sharedAnd(List.of(
                "DATASOURCE", "START", "STOP", "GROUPID", "PARTITION", "MAXBYTES", "FORMAT", "DELIMITER", "SCHEMA"));
    }

    @Override
    public boolean takes(String property) {
        return KafkaProperties.isOfClient(property) || properties().contains(property);
    }

    @Override
    public boolean hasOwnTime() {
        return true;
    }

    @Override
    public Source open(Endpoint endpoint, Environment environment) {
        return KafkaSource.open(endpoint, environment);
    }
}
