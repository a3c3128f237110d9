/** The sources and sinks that are Java objects: collections, functions, and the test driver's pipes. */
package dev.braid.internal.api.edge;
