/** The one place where rows become messages, for every sink that sends them. */
package dev.braid.internal.formats.send;
