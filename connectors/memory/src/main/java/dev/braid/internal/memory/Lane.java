package dev.braid.internal.memory;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;

/**
 * One query that writes to memory topics.
 *
 * @param number from 1, in the order in which writers started
 * @param name as positions show it
 * @param jobId its job's, or empty if that keeps no state
 * @param key the same each time that it is started, if its job keeps state
 */
record Lane(int number, String name, String jobId, String key) {
    static Lane restore(StateReader in) {
        return new Lane(in.readInt(), in.readText(), in.readText(), in.readText());
    }

    void save(StateWriter out) {
        out.writeLong(number);
        out.writeText(name);
        out.writeText(jobId);
        out.writeText(key);
    }
}
