package dev.braid.internal.flink.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.error.BraidException;
import dev.braid.kafka.Materialized;
import dev.braid.streams.Branched;
import dev.braid.streams.Engine;
import dev.braid.streams.From;
import dev.braid.streams.Job;
import dev.braid.streams.KStream;
import dev.braid.streams.Named;
import dev.braid.streams.Pairing;
import dev.braid.streams.StreamsBuilder;
import dev.braid.streams.To;
import dev.braid.streams.ValueMapper;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import org.apache.kafka.common.serialization.Serdes;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What could not reach the tasks is refused when the job is made, with no cluster started. */
class RefusedTopologyTest {
    static class Base {
        final int factor;

        Base(int factor) {
            this.factor = factor;
        }
    }

    /** It can be written, but not read back, since its base has no constructor without arguments. */
    static final class Doubling extends Base implements ValueMapper<Integer, Integer>, Serializable {
        private static final long serialVersionUID = 1;

        Doubling() {
            super(2);
        }

        @Override
        public Integer apply(Integer number) {
            return factor * number;
        }
    }

    private final StreamsBuilder builder = new StreamsBuilder();
    private final KStream<Void, Integer> numbers = builder.stream("numbers", From.values(List.of(1, 2)));
    private final Properties properties = new Properties();

    @TempDir
    Path folder;

    @Test
    void aCapturedObjectIsNamedWithItsStepAndLine() {
        StringJoiner log = new StringJoiner(",");
        numbers.mapValues(number -> number + 1)
                .mapValues(number -> log.add("" + number).length())
                .to("out", To.file(folder.resolve("out.jsonl")));

        refusal()
                .hasMessageStartingWith("RefusedTopologyTest.java:")
                .hasMessageContainingAll(
                        "'select_2' cannot be sent to the tasks of a cluster.",
                        "It holds a java.util.StringJoiner, which is not Serializable.",
                        "keep it in a static field");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aLambdaThatUsesAFieldHoldsTheObjectAroundIt() {
        numbers.join(numbers, (left, right) -> folder.toString(), Pairing.anyTime());

        refusal().hasMessageContainingAll("'join_1'", "It holds a " + getClass().getName(), "local variable");
    }

    @Test
    void aLambdaOfAnotherLibraryIsNamedByItsType() {
        IntPredicate isEven = number -> number % 2 == 0;
        numbers.split(Named.as("by")).branch((key, number) -> isEven.test(number), Branched.as("-even"));

        refusal()
                .hasMessageContainingAll(
                        "by-even'", "java.util.function.IntPredicate", "(IntPredicate & Serializable)");
    }

    @Test
    void aClassThatCannotBeReadBackIsFoundBeforeATaskTries() {
        numbers.mapValues(new Doubling(), Named.as("twice"));

        refusal().hasMessageContainingAll("'twice'", Doubling.class.getName(), "no valid constructor");
    }

    @Test
    void anElementOfAListIsLaidToItsSource() {
        builder.stream("things", From.values(List.of(new Base(1))));

        refusal().hasMessageContainingAll("'things'", Base.class.getName());
    }

    @Test
    void aSerdeIsLaidToItsStep() {
        numbers.groupByKey()
                .count(Materialized.with(null, Serdes.serdeFrom((topic, count) -> null, (topic, bytes) -> 0L)));

        refusal().hasMessageContainingAll("'aggregate_1'", "is a lambda", "SerializableSerde.madeBy");
    }

    @Test
    void aPropertyIsNamed() {
        properties.put("my.helper", new Base(1));

        refusal().hasMessageContainingAll("The job's property my.helper cannot be sent", Base.class.getName());
    }

    @Test
    void aCollectionIsNoSink() {
        numbers.to("out", To.collection(new ArrayList<>()));

        refusal().hasMessageContaining("'out' is a collection in this process");
    }

    private AbstractThrowableAssert<?, ?> refusal() {
        return assertThatThrownBy(() -> new Job(builder.build(), properties, Engine.flink()))
                .isInstanceOf(BraidException.class);
    }
}
