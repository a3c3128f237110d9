/** What the writers of every format share. */
package dev.braid.internal.formats.write;
