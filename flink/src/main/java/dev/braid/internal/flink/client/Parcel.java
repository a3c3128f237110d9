package dev.braid.internal.flink.client;

import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;

/**
 * Serialized envelopes on their way from the {@link Relay} to the client.
 *
 * @param sender differs after each recovery
 * @param continues whether the next parcel has the rest of its last envelope
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Parcel(String sender, long number, byte[] bytes, boolean continues)
        implements CoordinationRequest, CoordinationResponse {
    static final Parcel NONE = new Parcel("", 0, new byte[0], false);

    String id() {
        return sender + " " + number;
    }
}
