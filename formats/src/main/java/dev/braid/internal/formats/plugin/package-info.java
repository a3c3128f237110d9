/** How a format that lives in a module of its own, with its own libraries, reads and writes whole files. */
package dev.braid.internal.formats.plugin;
