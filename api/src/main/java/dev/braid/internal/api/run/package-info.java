/** Runs a planned topology: on a thread of its own, or a step at a time for a test. */
package dev.braid.internal.api.run;
