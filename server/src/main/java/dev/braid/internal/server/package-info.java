/** {@code braid serve}: the web server, and how its parts are put together. */
package dev.braid.internal.server;
