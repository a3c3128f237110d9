/** Cuts a stream of bytes into blocks of whole records, which a format then decodes on other threads. */
package dev.braid.internal.formats.read;
