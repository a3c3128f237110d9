package dev.braid.internal.http;

import dev.braid.connector.Limits;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.message.MessageQueue;
import org.jspecify.annotations.Nullable;

/** One job's reading of a path. */
record PushRoute(String method, @Nullable String token, MessageFormat format, MessageQueue queue, Limits limits) {}
