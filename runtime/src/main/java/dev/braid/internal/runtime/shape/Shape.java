package dev.braid.internal.runtime.shape;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What a checkpoint keeps of a step's place in its plan, to tell whether the saved state fits another plan.
 *
 * @param aspects see {@link Aspects}
 * @param layouts the ids of the cells of each input whose rows it may hold. A source has its own
 * @param surroundings see {@link Surroundings}
 */
public record Shape(
        String kind, SortedMap<String, String> aspects, List<List<String>> layouts, List<String> surroundings) {
    public Shape {
        aspects = new TreeMap<>(aspects);
        layouts = List.copyOf(layouts);
        surroundings = List.copyOf(surroundings);
    }

    /** Whether the step remembers anything besides its counts. */
    public boolean hasState() {
        return !aspects.isEmpty();
    }

    /** How many of its surroundings are as the earlier step's were, or -1 if that one's state does not fit it. */
    public int likenessTo(Shape earlier) {
        if (changeSince(earlier).isPresent()) {
            return -1;
        }
        return (int) IntStream.range(0, Math.min(surroundings.size(), earlier.surroundings.size()))
                .filter(part -> surroundings.get(part).equals(earlier.surroundings.get(part)))
                .count();
    }

    /** The name of something that has changed since, and that makes the state of then meaningless. */
    public Optional<String> changeSince(Shape earlier) {
        if (!kind.equals(earlier.kind) || !aspects.keySet().equals(earlier.aspects.keySet())) {
            return Optional.of("kind");
        }
        return aspects.entrySet().stream()
                .filter(aspect -> !aspect.getValue().equals(earlier.aspects.get(aspect.getKey())))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
