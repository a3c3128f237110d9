package dev.braid.internal.bench.workload;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The names that {@code --workloads} takes: those of the groups, then those of the workloads. */
public final class WorkloadNames implements Iterable<String> {
    private final Map<String, List<Workload>> meanings = new LinkedHashMap<>();

    public WorkloadNames() {
        Arrays.stream(Group.values()).forEach(group -> meanings.put(group.toString(), group.workloads()));
        Arrays.stream(Workload.values()).forEach(workload -> meanings.put(workload.toString(), List.of(workload)));
    }

    /**
     * Gives each workload once, in the order in which they are named.
     *
     * @throws IllegalArgumentException if a name is unknown
     */
    public List<Workload> resolve(List<String> names) {
        return names.stream().flatMap(name -> meaning(name).stream()).distinct().toList();
    }

    @Override
    public Iterator<String> iterator() {
        return meanings.keySet().iterator();
    }

    private List<Workload> meaning(String name) {
        List<Workload> meaning = meanings.get(name);
        if (meaning == null) {
            throw new IllegalArgumentException(
                    "There is no workload '" + name + "'. Use any of: " + String.join(", ", this));
        }
        return meaning;
    }
}
