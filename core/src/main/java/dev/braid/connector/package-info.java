/**
 * What a connector implements. A {@link dev.braid.connector.SourceConnector} or {@link
 * dev.braid.connector.SinkConnector} is found by {@link java.util.ServiceLoader}, and reports every failure as a
 * {@link dev.braid.error.BraidException}.
 */
package dev.braid.connector;
