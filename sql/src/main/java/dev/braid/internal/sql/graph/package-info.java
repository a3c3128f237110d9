/**
 * A plan under construction. Expressions here name <em>cells</em>, numbers that are unique in the graph, where a plan
 * names slots. Cells can be added to a node at any time and cost nothing unless they are read, so a later query can
 * reach one more field of a source through any number of views. {@link dev.braid.internal.sql.graph.Graph#steps} then
 * keeps the cells that are read and gives them slots.
 */
package dev.braid.internal.sql.graph;
