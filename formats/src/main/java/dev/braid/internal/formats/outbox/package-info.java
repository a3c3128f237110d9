/** Keeps a sink's rows with the job's checkpoints until an output that has transactions has taken them. */
package dev.braid.internal.formats.outbox;
