package dev.braid.internal.core.written;

import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.value.Durations;
import java.util.Map;

/**
 * A plan, and how it was written. For a rule, the text that is meant is its SQL.
 *
 * @param steps by index in the plan, each step that matches records
 * @param watermarks by source, for those that the text declares
 */
public record WrittenPlan(Plan plan, Map<Integer, WrittenStep> steps, Map<String, Watermark> watermarks) {
    /** A source's {@code WATERMARK} value; or, if it has none, the value that one can follow. */
    public record Watermark(Stretch stretch, boolean present) {
        public Edit setTo(long nanos) {
            String value = '"' + Durations.format(nanos) + '"';
            return present ? stretch.becomes(value) : stretch.followedBy(", WATERMARK=" + value);
        }
    }
}
