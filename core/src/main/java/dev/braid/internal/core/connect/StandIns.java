package dev.braid.internal.core.connect;

import java.io.Serializable;
import java.util.Optional;

/**
 * Lets a job take to other machines the objects of a connector's library, which are not serializable. It is found by
 * {@link java.util.ServiceLoader}.
 */
public interface StandIns {
    /**
     * What is sent in the object's place, and resolves to its like; nothing if the object is none of this library's.
     *
     * @throws dev.braid.error.BraidException if it is the library's and cannot be sent. Its problem starts "It holds"
     */
    Optional<Serializable> of(Object object);
}
