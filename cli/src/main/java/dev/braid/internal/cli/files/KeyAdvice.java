package dev.braid.internal.cli.files;

import dev.braid.internal.core.text.Counts;
import dev.braid.internal.core.text.ShellText;
import dev.braid.internal.profile.KeyMatch;
import dev.braid.internal.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What a command says instead of running when it has not been given a key. */
public final class KeyAdvice {
    /**
     * A column of the first file, and the best match for it in each other one.
     *
     * @param matches one for each file after the first
     */
    private record Candidate(List<KeyMatch> matches) {
        String option() {
            List<String> names = new ArrayList<>();
            names.add(matches.get(0).left().column().name());
            matches.forEach(match -> names.add(match.right().column().name()));
            return "--key " + ShellText.of(Arguments.spell(names));
        }

        boolean gainsByLoosening() {
            return matches.stream().anyMatch(KeyMatch::gainsByLoosening);
        }

        /** The first file's rate is that against the second. */
        String[] cells(boolean loose) {
            List<KeyMatch.Side> sides = new ArrayList<>(List.of(matches.get(0).left()));
            matches.forEach(match -> sides.add(match.right()));
            List<String> cells = new ArrayList<>(List.of(option() + (loose ? " --loose" : "")));
            for (KeyMatch.Side side : sides) {
                int matched = loose ? side.looselyMatched() : side.matched();
                cells.add(Counts.of(matched) + " of " + Counts.of(side.records()) + " ("
                        + Counts.share(matched, side.records()) + ")");
            }
            return cells.toArray(String[]::new);
        }
    }

    private KeyAdvice() {}

    /** It reads the files. */
    public static List<String> lines(Matching matching) {
        List<NamedFile> files = matching.files();
        List<Candidate> candidates = candidates(files);
        List<String> lines = new ArrayList<>();
        if (candidates.isEmpty()) {
            lines.add("No --key was given, and the files have no columns with values in common.");
            files.forEach(file -> lines.add("  " + file.path() + ": " + String.join(", ", file.columns())));
            return lines;
        }
        List<String> headings = new ArrayList<>(List.of("Likely key"));
        files.forEach(file -> headings.add("Matched in " + file.path()));
        Grid grid = new Grid(headings.toArray(String[]::new))
                .withNumbersIn(IntStream.rangeClosed(1, files.size()).toArray());
        for (Candidate candidate : candidates) {
            grid.add(candidate.cells(false));
            if (candidate.gainsByLoosening()) {
                grid.add(candidate.cells(true));
            }
        }
        lines.add("No --key was given. Run the command again with one:");
        lines.add("");
        lines.addAll(grid.lines());
        if (candidates.stream().anyMatch(Candidate::gainsByLoosening)) {
            lines.addAll(List.of("", "--loose ignores case, spaces and leading zeros in keys, and changes no value."));
        }
        if (!files.stream().allMatch(file -> file.profile().isWhole())) {
            lines.addAll(List.of("", "Only the first records were read, so the true rates may be higher."));
        }
        return lines;
    }

    private static List<Candidate> candidates(List<NamedFile> files) {
        Profile first = files.get(0).profile();
        List<List<KeyMatch>> byFile = files.stream()
                .skip(1)
                .map(file -> KeyMatch.likely(first, file.profile()))
                .toList();
        List<Candidate> candidates = new ArrayList<>();
        for (KeyMatch lead : byFile.get(0)) {
            List<KeyMatch> matches = new ArrayList<>(List.of(lead));
            for (List<KeyMatch> others : byFile.subList(1, byFile.size())) {
                others.stream()
                        .filter(match ->
                                match.left().column().equals(lead.left().column()))
                        .findFirst()
                        .ifPresent(matches::add);
            }
            if (matches.size() == byFile.size()) {
                candidates.add(new Candidate(matches));
            }
        }
        return candidates;
    }
}
