package dev.braid.internal.profile;

import dev.braid.internal.core.text.Spelling;
import java.util.regex.Pattern;

/** What columns' names suggest about keys. */
final class KeyNames {
    private static final Pattern OF_A_KEY = Pattern.compile(
            "(?i:(^|[^a-z])(id|key|code|no|nr|num|number|ref|reference|sku|uuid|email)($|[^a-z]))|[a-z](I[Dd]|No|Key)$");

    private KeyNames() {}

    static boolean looksLikeAKey(String name) {
        return OF_A_KEY.matcher(name).find();
    }

    /** From 0 to 1, how much two names speak for their columns' being one key. */
    static double affinity(String one, String other) {
        String first = letters(one);
        String second = letters(other);
        double kinship = first.equals(second) ? 0.7 : first.contains(second) || second.contains(first) ? 0.5 : 0.3;
        return kinship + (looksLikeAKey(one) ? 0.15 : 0) + (looksLikeAKey(other) ? 0.15 : 0);
    }

    private static String letters(String name) {
        return Spelling.fold(name).replaceAll("[\\s_.-]", "");
    }
}
