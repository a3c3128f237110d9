package dev.braid.internal.cli;

/** One question in both dialects. If it is {@code ordered}, the order of the rows is part of the answer. */
record Question(String braid, String duckDb, boolean ordered) {
    @Override
    public String toString() {
        return braid.replaceAll("\\s+", " ");
    }
}
