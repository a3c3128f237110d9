package dev.braid.internal.formats.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.testing.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class MessageQueueTest {
    private static final Selection SELECTION = Transcript.select("n");

    private final List<Integer> taken = new ArrayList<>();
    private final Transcript transcript = new Transcript(SELECTION);
    private final MessageQueue roomForTwo = new MessageQueue(
            MessageFormatTest.format(Map.of(), Limits.STANDARD).chunks(SELECTION, List.of()), 300, 1, number -> {});

    @Test
    void saysWhenItIsFullAndReportsWhatIsTaken() {
        offer(1);
        assertThat(roomForTwo.hasRoomFor(7)).isTrue();
        offer(2);
        assertThat(roomForTwo.hasRoomFor(7)).isFalse();
        assertThat(taken).isEmpty();

        requireNonNull(roomForTwo.next()).decode(transcript);

        assertThat(taken).containsExactly(1, 2);
        assertThat(roomForTwo.hasRoomFor(7)).isTrue();
    }

    @Test
    void anEmptyQueueAcceptsAMessageLargerThanItself() {
        assertThat(roomForTwo.hasRoomFor(1000)).isTrue();
    }

    @Test
    void aProducerThatOverfillsItLosesNothing() throws InterruptedException, ExecutionException {
        FutureTask<Boolean> producer = new FutureTask<>(() -> {
            for (int number = 1; number <= 500; number++) {
                roomForTwo.add(message(number), () -> {});
            }
            return roomForTwo.drain();
        });
        new Thread(producer).start();

        assertThat(MessageFormatTest.placed(transcript.readAll(roomForTwo)))
                .isEqualTo(IntStream.rangeClosed(1, 500)
                        .mapToObj(n -> "s:" + n + ": [" + n + "]")
                        .toList());
        assertThat(producer.get()).isTrue();
    }

    @Test
    void drainingGivesWhatIsHeldAndAcceptsNoMore() {
        offer(1);
        roomForTwo.drain();

        assertThat(roomForTwo.add(message(2), () -> {})).isFalse();
        assertThat(transcript.readAll(roomForTwo).entries).hasSize(1);
    }

    @Test
    void closingTakesNothing() {
        offer(1);
        roomForTwo.close();

        assertThat(roomForTwo.next()).isNull();
        assertThat(taken).isEmpty();
    }

    @Test
    void aFailureComesAfterWhatIsHeld() {
        BraidException failure = new BraidException(ErrorCode.INPUT_UNREADABLE, "Refused.", "Ask again.");
        offer(1);
        roomForTwo.fail(failure);

        assertThat(roomForTwo.next()).isNotNull();
        assertThatThrownBy(roomForTwo::next).isSameAs(failure);
    }

    private boolean offer(int number) {
        return roomForTwo.add(message(number), () -> taken.add(number));
    }

    private static Message message(int number) {
        return new Message(("{\"n\":" + number + "}").getBytes(UTF_8));
    }
}
