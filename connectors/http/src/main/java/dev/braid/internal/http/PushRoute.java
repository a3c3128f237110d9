package dev.braid.internal.http;

import dev.braid.connector.Limits;
import dev.braid.internal.formats.message.Inbox;
import dev.braid.internal.formats.message.MessageFormat;
import org.jspecify.annotations.Nullable;

/** One job's reading of a path. */
record PushRoute(String job, String method, @Nullable String token, MessageFormat format, Inbox queue, Limits limits) {}
