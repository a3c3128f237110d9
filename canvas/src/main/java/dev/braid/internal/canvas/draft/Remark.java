package dev.braid.internal.canvas.draft;

/**
 * A problem or a warning.
 *
 * @param setting the path of the one that it is about; empty for the whole node
 * @param offset where in that setting's text, or -1
 */
public record Remark(String setting, String message, int offset) {}
