/** JSON Lines and JSON arrays, in and out. */
package dev.braid.internal.formats.json;
