/** Files, folders, pipes and the standard streams as sources and sinks. */
package dev.braid.internal.file;
