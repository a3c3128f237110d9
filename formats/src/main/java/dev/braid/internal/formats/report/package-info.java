/** What the outputs that are made for people share. */
package dev.braid.internal.formats.report;
