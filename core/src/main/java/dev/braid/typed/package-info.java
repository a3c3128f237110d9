/**
 * What the Java API accepts from a connector's artifact, so that neither depends on the other. Of these, an application
 * implements only {@link dev.braid.typed.Codec}.
 */
package dev.braid.typed;
