/** What was found, as plain data with no wording. */
package dev.braid.internal.diagnosis.result;
