package dev.braid.internal.sql.join;

import dev.braid.error.BraidException;
import dev.braid.internal.sql.syntax.Name;
import java.util.Map;

/**
 * Says that an as-of join found the fields that serve some sources as {@code TIMESTAMP}. A source has one scan for the
 * whole script, so the script is planned again with them: no query then depends on where the join stands.
 */
public final class TimeAdoption extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Map<String, Name> fieldsBySource;
    private final transient BraidException refusal;

    TimeAdoption(Map<String, Name> fieldsBySource, BraidException refusal) {
        super(null, null, false, false);
        this.fieldsBySource = fieldsBySource;
        this.refusal = refusal;
    }

    /** Adds its fields to those adopted so far. If none is new, planning again cannot help, and the join is refused. */
    public void addTo(Map<String, Name> adopted) {
        int before = adopted.size();
        fieldsBySource.forEach(adopted::putIfAbsent);
        if (adopted.size() == before) {
            throw refusal;
        }
    }
}
