/** Finds, for a record that missed, the records that came nearest to being its partner. */
package dev.braid.internal.diagnosis.search;
