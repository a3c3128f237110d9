/** Keeps what a running job gave to a join, and plays it to an operator again. */
package dev.braid.internal.diagnosis.recording;
