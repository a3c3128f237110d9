package dev.braid.internal.runtime.sink;

import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.time.Times;
import java.util.Arrays;
import java.util.List;

/** How far each query of a sink has come, for a writer whose readers go by that. */
final class Progress {
    private final List<Operation.Write.TimedField> timedFields;
    private final long[] times;
    private final long[] told;
    private boolean toldAny;

    Progress(int queries, List<Operation.Write.TimedField> timedFields) {
        this.timedFields = timedFields;
        times = new long[queries];
        Arrays.fill(times, Times.START);
        told = times.clone();
    }

    boolean hasTimedFields() {
        return !timedFields.isEmpty();
    }

    void advance(int query, long time) {
        times[query] = time;
    }

    /** Called when every row so far has been delivered. */
    void tell(SinkWriter writer) {
        for (Operation.Write.TimedField field : timedFields) {
            long time = times[field.query()];
            if (time != Times.END && (time > told[field.query()] || !toldAny)) {
                long promised = time == Times.START ? time : Times.plus(time, field.leastOffsetNanos());
                writer.promiseTime(field.query(), field.name(), promised);
            }
        }
        for (int query = 0; query < times.length; query++) {
            if (times[query] == Times.END && told[query] != Times.END) {
                writer.endQuery(query);
            }
            told[query] = times[query];
        }
        toldAny = true;
    }
}
