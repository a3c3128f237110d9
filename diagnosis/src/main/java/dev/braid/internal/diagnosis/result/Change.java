package dev.braid.internal.diagnosis.result;

import dev.braid.internal.core.plan.Gap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a fix does. */
public sealed interface Change {
    String kind();

    /** The gap is what the bounds then allow of the right record's time minus the left's. */
    record WiderBound(Gap gap) implements Change {
        @Override
        public String kind() {
            return "wider_bound";
        }
    }

    record LongerWatermark(Map<String, Long> nanosBySource) implements Change {
        @Override
        public String kind() {
            return "longer_watermark";
        }
    }

    /** Each part of the key gets its treatments in every input. */
    record KeyExpression(List<Set<KeyTreatment>> parts) implements Change {
        @Override
        public String kind() {
            return "key_expression";
        }
    }

    /** Records are paired by the time between them, and no longer by their window. */
    record IntervalJoin(long withinNanos) implements Change {
        @Override
        public String kind() {
            return "interval_join";
        }
    }

    record DroppedConditions(List<String> conditions) implements Change {
        @Override
        public String kind() {
            return "drop_condition";
        }
    }
}
