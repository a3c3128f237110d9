/** Searches and checks on UTF-8 bytes that every format needs. */
package dev.braid.internal.formats.text;
