package dev.braid.internal.core.written;

import dev.braid.internal.core.expression.Term;
import java.util.List;
import java.util.Map;

/**
 * How a step that matches records was written.
 *
 * @param joins one for each of its joins: several if they share sliding, session, count or state windows
 * @param chosen by input, the test for the records that were asked about. An input that is not listed has none
 */
public record WrittenStep(List<WrittenJoin> joins, Map<Integer, Term> chosen) {}
