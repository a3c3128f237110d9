package dev.braid.internal.kafka;

import dev.braid.internal.core.connect.EndpointSettings;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/**
 * The client properties that load classes, run programs, look names up in JNDI or read files of their own choosing.
 * Whoever may post a rule to a server has not thereby been given those powers.
 */
final class PlugIns {
    static final String PLAIN_LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule";
    static final String SCRAM_LOGIN = "org.apache.kafka.common.security.scram.ScramLoginModule";

    private static final Pattern CLASS_LISTS =
            Pattern.compile(".*\\.(class|classes|reporters|providers?|assignment\\.strategy)|config\\.providers\\..*");
    private static final Pattern OUTSIDE_LOGINS = Pattern.compile("sasl\\.(kerberos|oauthbearer)\\..*");

    /** One entry, whose values are quoted, so that no second module can hide behind the first. */
    private static final Pattern PASSWORD_LOGIN = Pattern.compile("\\s*(" + Pattern.quote(PLAIN_LOGIN) + "|"
            + Pattern.quote(SCRAM_LOGIN) + ")\\s+required(\\s+(username|password|tokenauth)\\s*=\\s*"
            + "(\"([^\"\\\\\\r\\n]|\\\\[\"\\\\])*+\"|'[^'\\\\\\r\\n]*+')){1,3}\\s*;\\s*");

    private PlugIns() {}

    static boolean namesClasses(String name, ConfigDef.@Nullable ConfigKey key) {
        return (key != null && key.type == ConfigDef.Type.CLASS)
                || CLASS_LISTS.matcher(name).matches();
    }

    static void refuse(EndpointSettings settings, String name, String value, ConfigDef.@Nullable ConfigKey key) {
        if (namesClasses(name, key) || OUTSIDE_LOGINS.matcher(name).matches()) {
            throw settings.invalid(
                    name,
                    "is not allowed on a server, as it can load code or read the server's files",
                    "Remove it, or run the job with braid run.");
        }
        if (name.equals("sasl.jaas.config") && !PASSWORD_LOGIN.matcher(value).matches()) {
            throw settings.invalid(
                    name,
                    "may, on a server, only give a username and password to PlainLoginModule or ScramLoginModule",
                    "Use SASLAUTHTYPE, SASLUSERNAME and PASSWORD.");
        }
        if (name.equals("sasl.mechanism")) {
            requireOneOf(settings, name, value, List.of("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"));
        } else if (name.endsWith("store.type")) {
            requireOneOf(settings, name, value, List.of("JKS", "PKCS12", "PEM"));
        }
    }

    private static void requireOneOf(EndpointSettings settings, String name, String value, List<String> allowed) {
        if (!allowed.contains(value.toUpperCase(Locale.ROOT))) {
            throw settings.invalid(
                    name, "cannot be '" + value + "' on a server", "Use one of: " + String.join(", ", allowed) + ".");
        }
    }
}
