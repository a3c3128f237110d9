/** What connectors that carry messages share: payload formats, and the queue from the network to the job. */
package dev.braid.internal.formats.message;
