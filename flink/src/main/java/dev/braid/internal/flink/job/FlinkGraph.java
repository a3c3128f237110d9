package dev.braid.internal.flink.job;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.flink.client.Ending;
import dev.braid.internal.flink.client.Relay;
import dev.braid.internal.flink.plan.Route;
import dev.braid.internal.flink.plan.Stages;
import dev.braid.internal.flink.sink.ClientSinks;
import dev.braid.internal.flink.sink.Closing;
import dev.braid.internal.flink.sink.Sinks;
import dev.braid.internal.flink.source.LaneSource;
import dev.braid.internal.flink.source.LaneSplit;
import dev.braid.internal.flink.source.SourceExits;
import dev.braid.internal.flink.step.StageFactory;
import dev.braid.internal.flink.submit.StateStore;
import dev.braid.internal.flink.tally.TallyOperator;
import dev.braid.internal.flink.task.Briefing;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.flink.wire.OwnType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.MultipleConnectedStreams;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.transformations.KeyedMultipleInputTransformation;
import org.jspecify.annotations.Nullable;

/** Turns a job's stages into Flink's operators. Each has its head's name as its id, which savepoints go by. */
public final class FlinkGraph {
    private final StreamExecutionEnvironment flink;
    private final Task client;
    private final Stages stages;
    private final Briefing.Packed job;
    private final Map<Integer, SingleOutputStreamOperator<Envelope>> operators = new LinkedHashMap<>();
    private final Set<Integer> clientSinks;

    private FlinkGraph(StreamExecutionEnvironment flink, Task client, Set<Integer> clientSinks) {
        this.flink = flink;
        this.client = client;
        this.stages = client.stages;
        this.job = new Briefing.Packed(client.job);
        this.clientSinks = clientSinks;
    }

    /** Adds the job to the environment, with the settings that it needs, and gives what is to be submitted. */
    static StreamGraph of(StreamExecutionEnvironment flink, Task client, @Nullable StateStore state, String name) {
        flink.configure(FlinkSettings.needed());
        try (ClientSinks sinks = new ClientSinks(client)) {
            new FlinkGraph(flink, client, sinks.steps()).build(state);
        }
        StreamGraph graph = flink.getStreamGraph();
        graph.setJobName(name);
        return graph;
    }

    private void build(@Nullable StateStore state) {
        List<DataStream<Envelope>> forClient = new ArrayList<>();
        for (Route route : stages.routes()) {
            if (clientSinks.contains(route.to())) {
                forClient.add(streamOf(route));
            } else {
                DataStream<Envelope> unused = operatorOf(route.to());
            }
        }
        List<SingleOutputStreamOperator<Envelope>> reporters = new ArrayList<>(operators.values());
        if (!forClient.isEmpty()) {
            reporters.add(union(forClient)
                    .rebalance()
                    .transform("client", OwnType.ENVELOPE, new Relay(stages))
                    .uid("--client")
                    .setParallelism(1));
        }
        DataStream<Envelope> reports = union(reporters.stream()
                .<DataStream<Envelope>>map(operator -> operator.getSideOutput(Envelope.exitOf(Envelope.REPORTS)))
                .toList());
        DataStream<Envelope> lastReport = reports.rebalance()
                .transform("tally", OwnType.ENVELOPE, new TallyOperator(stages, new Closing(job)))
                .uid("--tally")
                .setParallelism(1);
        Ending.after(lastReport, client.job.runId(), state);
    }

    /** Operators are made on demand, since a stream of rejects may stand before the steps that it watches. */
    private SingleOutputStreamOperator<Envelope> operatorOf(int step) {
        SingleOutputStreamOperator<Envelope> operator = operators.get(step);
        if (operator == null) {
            operator = stages.isSink(step)
                    ? sink(step)
                    : stages.step(step).operation() instanceof Scan scan ? source(step, scan) : keyed(step);
            operators.put(step, operator);
        }
        return operator;
    }

    private SingleOutputStreamOperator<Envelope> source(int step, Scan scan) {
        List<Integer> lanes = stages.spreadOf(step).isOnOneTask() || scan.isRefreshed()
                ? List.of()
                : client.source(step).separableLanes();
        LaneSource source = new LaneSource(
                job,
                step,
                lanes.isEmpty() ? List.of(LaneSplit.WHOLE) : lanes,
                client.source(step).isLive() || scan.isRefreshed());
        int tasks = Math.max(1, Math.min(lanes.size(), flink.getParallelism()));
        return flink.fromSource(source, WatermarkStrategy.noWatermarks(), nameOf(step), OwnType.ENVELOPE)
                .uid(stages.idOf(step))
                .setParallelism(tasks)
                .transform("send", OwnType.ENVELOPE, new SourceExits())
                .uid(stages.idOf(step) + " send")
                .setParallelism(tasks);
    }

    private SingleOutputStreamOperator<Envelope> keyed(int head) {
        int tasks = stages.spreadOf(head).isOnOneTask() ? 1 : flink.getParallelism();
        KeyedMultipleInputTransformation<Envelope> stage = new KeyedMultipleInputTransformation<>(
                nameOf(head), new StageFactory(job, head), OwnType.ENVELOPE, tasks, OwnType.KEY);
        for (Route route : stages.routesTo(head)) {
            KeyedStream<Envelope, Key> input = streamOf(route).keyBy(new KeyOfEnvelope(), OwnType.KEY);
            stage.addInput(input.getTransformation(), input.getKeySelector());
        }
        flink.addOperator(stage);
        return new MultipleConnectedStreams(flink).transform(stage).uid(stages.idOf(head));
    }

    private SingleOutputStreamOperator<Envelope> sink(int step) {
        Set<Integer> tasksOfSenders = stages.routesTo(step).stream()
                .flatMap(route -> route.senders().stream())
                .filter(sender -> !clientSinks.contains(sender))
                .map(sender -> operatorOf(sender).getParallelism())
                .collect(Collectors.toSet());
        return union(stages.routesTo(step).stream().map(this::streamOf).toList())
                .transform(stages.idOf(step), OwnType.ENVELOPE, Sinks.operatorOf(client, job, step))
                .uid(stages.idOf(step))
                .setParallelism(Sinks.tasksOf(client, step, tasksOfSenders));
    }

    private DataStream<Envelope> streamOf(Route route) {
        List<DataStream<Envelope>> parts = new ArrayList<>();
        for (int sender : route.senders()) {
            if (!clientSinks.contains(sender)) {
                parts.add(operatorOf(sender).getSideOutput(Envelope.exitOf(route.number())));
            }
        }
        return parts.isEmpty() ? nothing(route) : union(parts);
    }

    /** For a stream of rejects that watches only steps which set nothing aside. */
    private DataStream<Envelope> nothing(Route route) {
        return flink.fromSequence(0, 0)
                .setParallelism(1)
                .name("nothing")
                .uid(stages.idOf(route.to()) + " nothing")
                .<Envelope>flatMap((number, out) -> {}, OwnType.ENVELOPE)
                .setParallelism(1)
                .uid(stages.idOf(route.to()) + " none");
    }

    /** The like of {@code join_1 → select_1}. */
    private String nameOf(int head) {
        return stages.membersOf(head).stream()
                .filter(member -> member >= head)
                .map(stages::step)
                .filter(step -> !(step.operation() instanceof Operation.Custom custom && custom.auxiliary()))
                .map(Step::name)
                .collect(Collectors.joining(" → "));
    }

    @SuppressWarnings("unchecked") // Flink's method has a generic array of further streams.
    private static DataStream<Envelope> union(List<DataStream<Envelope>> streams) {
        return streams.stream().reduce((first, second) -> first.union(second)).orElseThrow();
    }

    private static final class KeyOfEnvelope implements KeySelector<Envelope, Key> {
        private static final long serialVersionUID = 1;

        @Override
        public Key getKey(Envelope envelope) {
            return envelope.key();
        }
    }
}
