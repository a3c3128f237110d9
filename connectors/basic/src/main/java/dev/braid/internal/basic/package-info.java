/** The connectors that reach nothing outside the process: {@code log}, {@code nop} and {@code simulator}. */
package dev.braid.internal.basic;
