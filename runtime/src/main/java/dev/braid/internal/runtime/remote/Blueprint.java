package dev.braid.internal.runtime.remote;

import dev.braid.connector.Environment;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.operators.api.CustomCode;
import java.io.Serializable;

/** A job in a form that can be sent to other machines, by {@link Shipping}. Each of their tasks opens it for itself. */
public interface Blueprint extends Serializable {
    /** All that one task needs of the job. Every task's plan must be the same. */
    record Parts(Plan plan, Connectors connectors, CustomCode code) {}

    Parts open(Environment environment);

    /** For a plan that names no Java code, and whose connectors are on every machine's class path. */
    static Blueprint of(Plan plan) {
        return new OfPlan(plan);
    }

    /** See {@link #of}. */
    record OfPlan(Plan plan) implements Blueprint {
        @Override
        public Parts open(Environment environment) {
            return new Parts(plan, Connectors.installed(environment), CustomCode.NONE);
        }
    }
}
