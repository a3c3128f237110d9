package dev.braid.internal.sql.relation;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.time.Window;
import dev.braid.internal.sql.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The tumbling or hopping window of one {@code SELECT}, and how far the planning of it has come. */
public final class QueryWindow {

    private final Span span;
    private final long sizeNanos;
    private final long hopNanos;
    private @Nullable Window window;
    private int cell = Windowing.BY_TIME;

    private QueryWindow(Span span, long sizeNanos, long hopNanos) {
        this.span = span;
        this.sizeNanos = sizeNanos;
        this.hopNanos = hopNanos;
    }

    /** Reads a tumbling or hopping window. */
    public static QueryWindow of(WrittenWindow written, Limits limits) {
        long size = written.nanos(1);
        long hop = written.form() == WrittenWindow.Form.HOPPING ? written.nanos(2) : size;
        if ((size - 1) / hop + 1 > limits.get(Limit.HOPS)) {
            throw written.span().exceeds("Each record would fall in more windows than", limits, Limit.HOPS);
        }
        return new QueryWindow(written.span(), size, hop);
    }

    /** Which windows these rows belong to. The first rows that are asked about give the window its zone. */
    public Windowing over(Relation rows) {
        if (!isPlaced()) {
            rows.requireTime(span, "A window");
        }
        if (window == null) {
            window = new Window(sizeNanos, hopNanos, rows.traits().zone());
        }
        return new Windowing(window, cell);
    }

    public Span span() {
        return span;
    }

    /** Whether a step has given each row its one window. */
    public boolean isPlaced() {
        return cell != Windowing.BY_TIME;
    }

    public int cell() {
        return cell;
    }

    public void placeIn(int windowCell) {
        cell = windowCell;
    }
}
