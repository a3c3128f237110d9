/** Proposes changes to a join, and keeps those that its own operator shows to match more. */
package dev.braid.internal.diagnosis.fix;
