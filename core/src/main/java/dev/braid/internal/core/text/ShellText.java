package dev.braid.internal.core.text;

/** Spells the words of a command that a person is told to type. */
public final class ShellText {
    private ShellText() {}

    /** In quotes only if a POSIX shell needs them. */
    public static String of(String word) {
        if (word.matches("[\\p{L}\\p{N}_.,:=/@%+-]+")) {
            return word;
        }
        return word.matches("[^\"$`\\\\!]*") ? '"' + word + '"' : "'" + word.replace("'", "'\\''") + "'";
    }
}
