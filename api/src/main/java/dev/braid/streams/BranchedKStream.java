package dev.braid.streams;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.api.node.Flow;
import dev.braid.internal.api.node.SplitNode;
import dev.braid.internal.api.record.Untyped;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A split that is being built. Each record goes to the first branch whose test holds, else to the default branch, else
 * it counts as filtered. It keeps nothing, and each branch has its records in their order.
 *
 * <p>The map that ends it has the branches in their order, and cannot be changed. Asking it for a name that it lacks
 * fails with the names that it has.
 */
public final class BranchedKStream<K, V> {
    private final Flow flow;
    private final SplitNode split;
    private final String prefix;
    private final Set<String> names = new HashSet<>();
    private final Map<String, KStream<K, V>> branches = new LinkedHashMap<>();
    private boolean complete;

    BranchedKStream(Flow flow, SplitNode split, String prefix) {
        this.flow = flow;
        this.split = split;
        this.prefix = prefix;
    }

    /** Adds a branch that goes by its number, from 1. */
    public BranchedKStream<K, V> branch(Predicate<? super K, ? super V> predicate) {
        return branch(predicate, Branched.unnamed());
    }

    /** Adds a branch. */
    public BranchedKStream<K, V> branch(Predicate<? super K, ? super V> predicate, Branched<K, V> branched) {
        add(Lambdas.of(predicate), branched, names.size() + 1);
        return this;
    }

    /** Ends the split with a branch for all other records, which goes by the number 0. */
    public Map<String, KStream<K, V>> defaultBranch() {
        return defaultBranch(Branched.unnamed());
    }

    /** Ends the split with a branch for all other records. */
    public Map<String, KStream<K, V>> defaultBranch(Branched<K, V> branched) {
        add((key, value) -> true, branched, 0);
        return noDefaultBranch();
    }

    /** Ends the split. Records that no branch takes count as filtered. */
    public Map<String, KStream<K, V>> noDefaultBranch() {
        complete = true;
        return new Branches<>(Collections.unmodifiableMap(branches));
    }

    private void add(Untyped.Condition test, Branched<K, V> branched, int number) {
        if (complete) {
            throw new IllegalStateException("The split has been ended, and can have no more branches.");
        }
        String name = prefix + requireNonNullElse(branched.name, String.valueOf(number));
        if (!names.add(name)) {
            throw new IllegalArgumentException("The split already has a branch named '" + name + "'.");
        }
        KStream<K, V> result =
                branched.chain.apply(new KStream<>(flow, flow.add(new SplitNode.Branch(split, name, test))));
        if (result != null) {
            branches.put(name, result);
        }
    }

    private static final class Branches<T> extends AbstractMap<String, T> {
        private final Map<String, T> byName;

        Branches(Map<String, T> byName) {
            this.byName = byName;
        }

        @Override
        public T get(Object name) {
            T branch = byName.get(name);
            if (branch == null) {
                throw new NoSuchElementException(
                        "The split has no branch named '" + name + "'. It has: " + byName.keySet() + ".");
            }
            return branch;
        }

        @Override
        public @Nullable T getOrDefault(Object name, @Nullable T fallback) {
            return byName.getOrDefault(name, fallback);
        }

        @Override
        public Set<Entry<String, T>> entrySet() {
            return byName.entrySet();
        }
    }
}
