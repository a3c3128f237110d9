/** Topics within one process. Each writer is a lane of each reader, and a reader that is behind holds its writers back. */
package dev.braid.internal.memory;
