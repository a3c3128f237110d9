@org.jspecify.annotations.NullMarked
package dev.braid.internal.runtime.flow;
