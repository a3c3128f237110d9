package dev.braid.streams;

import static dev.braid.internal.api.record.Untyped.cast;
import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One branch's name, and what is done with its stream. It never changes, and keeps no records. */
public final class Branched<K, V> {
    final @Nullable String name;

    /** Gives the stream to put in the split's map, or null for none. */
    final Function<? super KStream<K, V>, ? extends @Nullable KStream<K, V>> chain;

    private Branched(@Nullable String name, Function<? super KStream<K, V>, ? extends @Nullable KStream<K, V>> chain) {
        this.name = name;
        this.chain = requireNonNull(chain, "chain");
    }

    /** The branch is in the split's map, as it stands. */
    public static <K, V> Branched<K, V> as(String name) {
        return Branched.<K, V>unnamed().withName(name);
    }

    /** What the function makes of the branch is in the map, unless it is null. */
    public static <K, V> Branched<K, V> withFunction(Function<? super KStream<K, V>, ? extends KStream<K, V>> chain) {
        return new Branched<>(null, chain);
    }

    /** The same, under a name. */
    public static <K, V> Branched<K, V> withFunction(
            Function<? super KStream<K, V>, ? extends KStream<K, V>> chain, String name) {
        return new Branched<>(requireNonNull(name, "name"), chain);
    }

    /** The consumer is given the branch, which is not in the map. */
    public static <K, V> Branched<K, V> withConsumer(Consumer<KStream<K, V>> chain) {
        requireNonNull(chain, "chain");
        return new Branched<>(null, branch -> {
            chain.accept(branch);
            return cast(null);
        });
    }

    /** The same, under a name. */
    public static <K, V> Branched<K, V> withConsumer(Consumer<? super KStream<K, V>> chain, String name) {
        return Branched.<K, V>withConsumer(chain::accept).withName(name);
    }

    /** A branch with no name goes by its number, from 1; the default branch by 0. */
    public Branched<K, V> withName(String otherName) {
        return new Branched<>(requireNonNull(otherName, "name"), chain);
    }

    static <K, V> Branched<K, V> unnamed() {
        return new Branched<>(null, branch -> branch);
    }
}
