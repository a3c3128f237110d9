package dev.braid.internal.canvas.model;

/** A connection from one node's output to another's input. */
public record Edge(String from, String fromPort, String to, String toPort) {}
