package dev.braid.internal.runtime.remote;

import dev.braid.connector.Endpoint;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.operators.api.CustomCode;
import org.jspecify.annotations.Nullable;

/**
 * A job that is to run elsewhere.
 *
 * @param own what the blueprint gives in this process, whose environment is told of warnings and gets standard output's rows
 * @param rejects where to write the records that are set aside
 */
public record Submission(
        String name,
        Blueprint blueprint,
        Blueprint.Parts own,
        @Nullable Endpoint rejects,
        ClusterSettings settings) {
    /** For a plan that names no Java code. */
    public static Submission of(
            String name, Plan plan, Connectors connectors, @Nullable Endpoint rejects, ClusterSettings settings) {
        return new Submission(
                name, Blueprint.of(plan), new Blueprint.Parts(plan, connectors, CustomCode.NONE), rejects, settings);
    }
}
