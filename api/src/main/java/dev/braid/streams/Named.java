package dev.braid.streams;

/** A step's name in the tally, the description and errors. Without one it gets the like of {@code filter_1}. */
public final class Named {
    final String name;

    private Named(String name) {
        this.name = name;
    }

    /** No two steps of a topology may have one name. */
    public static Named as(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A name must not be blank.");
        }
        return new Named(name);
    }
}
