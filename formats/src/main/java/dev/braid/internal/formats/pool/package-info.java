/** Reuse of buffers and decoders, so that a job makes little garbage. */
package dev.braid.internal.formats.pool;
