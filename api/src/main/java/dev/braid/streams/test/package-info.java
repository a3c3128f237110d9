/** Runs a topology in a test, with no broker, files or threads. */
package dev.braid.streams.test;
