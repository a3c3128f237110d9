/** Puts a diagnosis into words, and into JSON. */
package dev.braid.internal.diagnosis.report;
