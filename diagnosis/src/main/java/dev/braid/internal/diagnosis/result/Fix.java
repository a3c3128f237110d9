package dev.braid.internal.diagnosis.result;

import dev.braid.internal.core.written.Edit;
import java.util.List;
import java.util.Map;

/**
 * A change that matches more records, with the counts that the step's own operator gave for it over the same rows.
 *
 * @param sql the changed part of the query; or, for what is dropped, that part
 * @param edits how to make it in the script; empty if it cannot be made there
 * @param matched by input
 */
public record Fix(Change change, String sql, List<Edit> edits, Map<String, Long> matched, long out) {}
