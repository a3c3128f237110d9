/** How a running job and its client talk, by way of the JobManager: rows for the client, a drain, and the job's end. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.client;
