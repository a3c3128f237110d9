/** How Java objects travel in rows. */
package dev.braid.internal.api.record;
