/** The rules that run, and what can be seen of them. */
package dev.braid.internal.server.running;
