package dev.braid.internal.mqtt;

import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.internal.core.connect.Gate;
import dev.braid.internal.formats.message.Inbox;
import dev.braid.internal.formats.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that read one subscription. Each gets every message, which is acknowledged once all have taken or journaled it, so the
 * slowest sets the pace. Any thread may call it.
 */
final class Audience {
    /** One job's reading. */
    static final class Member {
        private final String name;
        private final Inbox queue;
        private final Environment environment;
        private final Queue<Receipt> untaken = new ConcurrentLinkedQueue<>();

        Member(String name, Inbox queue, Environment environment) {
            this.name = name;
            this.queue = queue;
            this.environment = environment;
        }

        private boolean releaseOldest() {
            Receipt receipt = untaken.poll();
            if (receipt != null) {
                receipt.release();
            }
            return receipt != null;
        }
    }

    /** Counts who has yet to take a message. */
    private record Receipt(AtomicInteger holders, Runnable acknowledge) {
        void release() {
            if (holders.decrementAndGet() == 0) {
                acknowledge.run();
            }
        }
    }

    private final Consumer<Boolean> setReading;
    private final Gate gate;
    private final List<Member> members = new ArrayList<>();
    private boolean hasBegun;
    private volatile boolean paused;
    private @Nullable String trouble;

    /** It stops and starts the reading of the socket, to push back. */
    Audience(Consumer<Boolean> setReading, Gate gate) {
        this.gate = gate;
        this.setReading = setReading;
    }

    /** Refuses once every job has stopped, since a message that none took holds up all later acknowledgements. */
    synchronized boolean add(Member member) {
        if (hasBegun && members.stream().noneMatch(other -> other.queue.isAccepting())) {
            return false;
        }
        hasBegun = true;
        members.add(member);
        member.queue.whenRoom(this::resumeIfRoom);
        if (trouble != null) {
            member.environment.reportTrouble(member.name, trouble);
        }
        return true;
    }

    /** What the last job leaves untaken is never acknowledged, so a kept session has it for the next run. */
    synchronized boolean removeAndHasMore(Member member) {
        members.remove(member);
        boolean hasMore = !members.isEmpty();
        while (hasMore && member.releaseOldest()) {
            // The others must not wait for it.
        }
        resumeIfRoom();
        return hasMore;
    }

    /** Whether messages wait unread because some job is behind. */
    boolean isPaused() {
        return paused;
    }

    /** The supplier gives each job a message of its own. */
    void deliver(Supplier<Message> message, Runnable acknowledge) {
        if (!gate.pass(() -> offer(message, acknowledge), false)) {
            pause();
        }
    }

    /** Returns whether any job took it. */
    private synchronized boolean offer(Supplier<Message> message, Runnable acknowledge) {
        Receipt receipt = new Receipt(new AtomicInteger(1), acknowledge);
        boolean taken = false;
        for (Member member : members) {
            if (member.queue.isAccepting()) {
                receipt.holders().incrementAndGet();
                member.untaken.add(receipt);
                taken |= member.queue.add(message.get(), member::releaseOldest);
            }
        }
        if (taken) {
            receipt.release();
        }
        if (taken && isAnyFull()) {
            pause();
        }
        return taken;
    }

    private synchronized void pause() {
        paused = true;
        setReading.accept(false);
    }

    synchronized void warn(String warning) {
        members.forEach(member -> member.environment.warn(warning));
    }

    synchronized void reportTrouble(@Nullable String current) {
        trouble = current;
        members.forEach(member -> member.environment.reportTrouble(member.name, current));
    }

    synchronized void fail(BraidException failure) {
        members.forEach(member -> member.queue.fail(failure));
    }

    private synchronized void resumeIfRoom() {
        if (paused && !isAnyFull()) {
            paused = false;
            setReading.accept(true);
        }
    }

    private boolean isAnyFull() {
        for (Member member : members) {
            if (!member.queue.hasRoomFor(0)) {
                return true;
            }
        }
        return false;
    }
}
