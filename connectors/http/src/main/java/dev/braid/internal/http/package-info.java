/** HTTP as a source and a sink, on the JDK's own server and client. */
package dev.braid.internal.http;
