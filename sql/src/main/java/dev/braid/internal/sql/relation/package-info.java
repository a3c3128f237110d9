/** What is known of the rows at each point of a query, and what all the planners of one script share. */
package dev.braid.internal.sql.relation;
