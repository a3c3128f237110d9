package dev.braid.internal.core.function;

/** SQL's LIKE, whose retries are bounded by {@link Steps}. A backslash makes the next character literal. */
final class Like {
    private Like() {}

    static boolean matches(String text, String pattern) {
        int inText = 0;
        int inPattern = 0;
        int retryText = 0;
        int retryPattern = -1;
        Steps steps = new Steps("LIKE pattern", text.length());
        while (inText < text.length()) {
            int character = text.codePointAt(inText);
            int symbol = inPattern < pattern.length() ? pattern.codePointAt(inPattern) : -1;
            boolean escaped = symbol == '\\' && inPattern + 1 < pattern.length();
            int wanted = escaped ? pattern.codePointAt(inPattern + 1) : symbol;
            if (symbol == '%') {
                retryPattern = ++inPattern;
                retryText = inText;
            } else if (symbol == '_' || wanted == character) {
                inText += Character.charCount(character);
                inPattern += Character.charCount(wanted) + (escaped ? 1 : 0);
            } else if (retryPattern >= 0) {
                steps.take(inText - retryText);
                // Let the latest % take one more character.
                retryText += Character.charCount(text.codePointAt(retryText));
                inText = retryText;
                inPattern = retryPattern;
            } else {
                return false;
            }
        }
        while (inPattern < pattern.length() && pattern.charAt(inPattern) == '%') {
            inPattern++;
        }
        return inPattern == pattern.length();
    }
}
