package dev.braid.internal.runtime.remote;

import dev.braid.connector.Endpoint;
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
        ClusterSettings settings) {}
