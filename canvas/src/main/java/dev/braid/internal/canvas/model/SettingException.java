package dev.braid.internal.canvas.model;

/** A setting that holds the wrong kind of JSON value. */
public final class SettingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String path;

    SettingException(String path, String expected) {
        super("'" + path + "' must be " + expected + ".");
        this.path = path;
    }

    public String path() {
        return path;
    }
}
