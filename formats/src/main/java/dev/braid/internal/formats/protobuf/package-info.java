/** Protocol Buffers, by a descriptor set. No class here is loaded by a job that has no {@code FORMAT="protobuf"}. */
package dev.braid.internal.formats.protobuf;
