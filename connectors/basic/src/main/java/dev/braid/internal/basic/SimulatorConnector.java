package dev.braid.internal.basic;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import java.util.List;

/** {@code TYPE="simulator"}: given records, one at each tick. */
public final class SimulatorConnector implements SourceConnector {
    @Override
    public String type() {
        return "simulator";
    }

    /** eKuiper's streams name a DATASOURCE and a FORMAT even here. */
    @Override
    public List<String> properties() {
        return List.of("DATA", "INTERVAL", "LOOP", "DATASOURCE", "FORMAT");
    }

    @Override
    public Source open(Endpoint endpoint, Environment environment) {
        return Simulator.open(endpoint, environment);
    }
}
