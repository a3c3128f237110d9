package dev.braid.internal.api.record;

/** An object must become bytes, and Braid knows no way to get it back from them. */
public final class NoCodecException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NoCodecException(Object object, Throwable cause) {
        super(object.getClass().getName(), cause);
    }
}
