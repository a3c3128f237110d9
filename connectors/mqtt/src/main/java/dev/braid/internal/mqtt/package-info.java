/** MQTT topics as sources and sinks, in versions 3.1.1 and 5 of the protocol. */
package dev.braid.internal.mqtt;
