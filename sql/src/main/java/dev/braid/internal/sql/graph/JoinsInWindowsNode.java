package dev.braid.internal.sql.graph;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.written.WrittenJoin;
import dev.braid.internal.core.written.WrittenStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The one step for a chain of joins in windows that records open and close. The joins' own nodes lay out its cells. */
public final class JoinsInWindowsNode extends Node {
    private final List<JoinNode> links;
    private final List<Optional<WindowRule>> rules;
    private final List<Integer> windowCells;

    /**
     * Takes over from the joins.
     *
     * @param rules for each input, the rule as it reads that input's cells; nothing for a table
     * @param windowCells for each window's tag, start and end
     */
    public JoinsInWindowsNode(List<JoinNode> links, List<Optional<WindowRule>> rules, List<Integer> windowCells) {
        super(links.get(0).graph, inputsOf(links));
        this.links = List.copyOf(links);
        this.rules = List.copyOf(rules);
        this.windowCells = List.copyOf(windowCells);
    }

    private static List<Edge> inputsOf(List<JoinNode> links) {
        List<Edge> edges = new ArrayList<>();
        edges.add(links.get(0).inputs.get(Join.LEFT));
        links.forEach(link -> edges.add(link.inputs.get(Join.RIGHT)));
        return edges;
    }

    @Override
    boolean setsRowsAside() {
        return true;
    }

    @Override
    void demand() {
        last().used.or(used);
        for (int index = 0; index < rules.size(); index++) {
            input(index).useAll(rules.get(index).map(WindowRule::terms).orElse(List.of()));
        }
    }

    @Override
    boolean arrange() {
        keepSlotsOf(last());
        windowCells.forEach(this::append);
        return true;
    }

    @Override
    Operation operation() {
        List<Optional<WindowRule>> placed = new ArrayList<>();
        for (int index = 0; index < rules.size(); index++) {
            Node rows = input(index);
            placed.add(rules.get(index).map(rule -> rule.map(rows::placed)));
        }
        return new JoinsInWindows(
                placed, links.stream().map(JoinNode::operation).toList());
    }

    @Override
    @Nullable
    WrittenStep written() {
        List<WrittenJoin> joins = new ArrayList<>();
        Map<Integer, Term> chosen = new TreeMap<>();
        for (JoinNode link : links) {
            WrittenStep ofLink = link.written();
            if (ofLink == null) {
                return null;
            }
            ofLink.chosen().forEach((side, test) -> chosen.put(joins.size() + side, test));
            joins.addAll(ofLink.joins());
        }
        return new WrittenStep(joins, chosen);
    }

    private JoinNode last() {
        return links.get(links.size() - 1);
    }
}
