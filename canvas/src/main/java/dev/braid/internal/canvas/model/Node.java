package dev.braid.internal.canvas.model;

/** One box of a canvas. */
public record Node(String id, NodeType type, String name, Settings settings) {}
