/** The changes that can be asked of a server. Each is checked, then stored, and only then put into effect. */
package dev.braid.internal.server.registry;
