package dev.braid.internal.kafka;

import java.util.ArrayList;
import java.util.List;

/** A run of a topic's merged records, with the lanes that open before them and those that end after them. */
final class Slice {
    final List<Integer> opened = new ArrayList<>();
    final PackedRecords records;
    final List<Integer> ended = new ArrayList<>();

    /** Where the job stands once it has taken this, as {@link Progress#taken} has it. */
    long[] reached = {};

    Slice(PackedRecords records) {
        this.records = records;
    }
}
