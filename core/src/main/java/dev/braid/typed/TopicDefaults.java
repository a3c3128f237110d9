package dev.braid.typed;

/**
 * How to read and write a topic that is given by its name alone. It is found by {@link java.util.ServiceLoader}, and
 * keeps nothing.
 */
public interface TopicDefaults {
    Consuming<Object, Object> consuming();

    Producing<Object, Object> producing();
}
