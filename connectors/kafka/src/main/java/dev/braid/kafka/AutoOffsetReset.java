package dev.braid.kafka;

/** Where to start in a partition for which the application has committed no offset. It keeps nothing. */
public final class AutoOffsetReset {
    final String start;

    private AutoOffsetReset(String start) {
        this.start = start;
    }

    /** The default. */
    public static AutoOffsetReset earliest() {
        return new AutoOffsetReset("earliest");
    }

    public static AutoOffsetReset latest() {
        return new AutoOffsetReset("latest");
    }
}
