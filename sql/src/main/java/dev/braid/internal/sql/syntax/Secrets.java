package dev.braid.internal.sql.syntax;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides the passwords in a line of a script, which an error shows and a log may keep. */
final class Secrets {
    /** Each alternative's one group is what to hide. A quote that is never closed hides the rest of the line. */
    private static final Pattern SECRET = Pattern.compile(String.join(
            "|",
            "(?i)\\b(?:password|token|headers|jaas\\.config|keystore\\.key|client\\.secret)\\s*+=\\s*+(?:'((?:[^'\\\\]++|\\\\.|'')*+)|\"((?:[^\"\\\\]++|\\\\.|\"\")*+)|([^\\s,)]++))",
            "://([^/'\"\\s]*)@",
            "://[^?'\"\\s]*+\\?([^'\"]++)",
            "\\b(?:bearer|basic) ([^'\"]++)"));

    private Secrets() {}

    /** Stars stand in for them one for one, so that a column still points at the same thing. */
    static String hide(String line) {
        StringBuilder shown = new StringBuilder();
        Matcher secret = SECRET.matcher(line);
        int copied = 0;
        while (secret.find()) {
            int group = 1;
            while (secret.start(group) < 0) {
                group++;
            }
            shown.append(line, copied, secret.start(group));
            copied = secret.end(group);
            shown.append("*".repeat(line.codePointCount(secret.start(group), copied)));
        }
        return shown.append(line, copied, line.length()).toString();
    }
}
