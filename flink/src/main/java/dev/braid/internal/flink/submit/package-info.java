/** What a job is handed to, and with what: a cluster here or elsewhere, the job's classes, and its saved state. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.submit;
