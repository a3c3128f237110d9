package dev.braid.streams;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.api.node.ReconcileNode.Item;
import dev.braid.internal.api.node.ReconcileNode.Rule;
import dev.braid.internal.core.time.Times;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * How to reconcile two streams. Unless it is given a time {@link #within} which a key closes, they must be finite, every
 * record is kept, and results come at the end. It never changes: each method gives a new one.
 */
public final class Reconciliation<V, W> {
    private final Rule rule;

    private Reconciliation(Rule rule) {
        this.rule = rule;
    }

    /** Compares only which keys the two have. The classes give the later functions their types. */
    public static <V, W> Reconciliation<V, W> of(Class<V> left, Class<W> right) {
        return new Reconciliation<>(new Rule(List.of(), false, false, false, Times.END));
    }

    /** Something that must be equal, as keys are. Null differs from any value. */
    public Reconciliation<V, W> compare(String name, ValueMapper<V, ?> left, ValueMapper<W, ?> right) {
        return with(new Item(name, Lambdas.of(left), Lambdas.of(right), null, false));
    }

    /** A number that may differ by up to the tolerance, worked in decimal. */
    public Reconciliation<V, W> compare(
            String name,
            ValueMapper<V, ? extends Number> left,
            ValueMapper<W, ? extends Number> right,
            BigDecimal tolerance) {
        return with(new Item(name, Lambdas.of(left), Lambdas.of(right), requireNonNull(tolerance, "tolerance"), false));
    }

    /** A time that may differ by up to the tolerance. */
    public Reconciliation<V, W> compare(
            String name, ValueMapper<V, Instant> left, ValueMapper<W, Instant> right, Duration tolerance) {
        return with(new Item(name, Lambdas.of(left), Lambdas.of(right), requireNonNull(tolerance, "tolerance"), false));
    }

    /** A number whose sum over all of each side's records with the key may differ by up to the tolerance. */
    public Reconciliation<V, W> compareSums(
            String name,
            ValueMapper<V, ? extends Number> left,
            ValueMapper<W, ? extends Number> right,
            BigDecimal tolerance) {
        return with(new Item(name, Lambdas.of(left), Lambdas.of(right), requireNonNull(tolerance, "tolerance"), true));
    }

    /** The left may have a key many times, without that being a duplicate. */
    public Reconciliation<V, W> manyLeft() {
        return new Reconciliation<>(
                new Rule(rule.items(), true, rule.manyRight(), rule.keepLast(), rule.withinNanos()));
    }

    /** The right may have a key many times. */
    public Reconciliation<V, W> manyRight() {
        return new Reconciliation<>(new Rule(rule.items(), rule.manyLeft(), true, rule.keepLast(), rule.withinNanos()));
    }

    /** Of a side's records with one key, the last is compared and shown, and not the first. */
    public Reconciliation<V, W> keepLast() {
        return new Reconciliation<>(
                new Rule(rule.items(), rule.manyLeft(), rule.manyRight(), true, rule.withinNanos()));
    }

    /**
     * A key opens at its earliest record, and keeps records for so long. Then its result comes out, with its opening time,
     * and a later record opens it anew.
     */
    public Reconciliation<V, W> within(Duration span) {
        long nanos = Spans.nanos(span, "span");
        return new Reconciliation<>(new Rule(rule.items(), rule.manyLeft(), rule.manyRight(), rule.keepLast(), nanos));
    }

    Rule rule() {
        return rule;
    }

    private Reconciliation<V, W> with(Item item) {
        List<Item> items = new ArrayList<>(rule.items());
        items.add(item);
        return new Reconciliation<>(
                new Rule(items, rule.manyLeft(), rule.manyRight(), rule.keepLast(), rule.withinNanos()));
    }
}
