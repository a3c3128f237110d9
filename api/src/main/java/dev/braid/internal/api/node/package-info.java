/** A topology as it was built, and how each of its nodes becomes steps of a plan. */
package dev.braid.internal.api.node;
