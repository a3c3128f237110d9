/** A report as one web page. */
package dev.braid.internal.html;
