/** The REST API: what each route takes and gives. */
package dev.braid.internal.server.routes;
