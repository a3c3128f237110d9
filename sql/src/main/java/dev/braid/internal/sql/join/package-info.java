/** Plans joins: it splits {@code ON} into keys, time bounds and the rest, and chooses how rows are paired. */
package dev.braid.internal.sql.join;
