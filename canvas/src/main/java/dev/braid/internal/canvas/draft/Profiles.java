package dev.braid.internal.canvas.draft;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Source;
import dev.braid.internal.profile.Profile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Remembers what the files of recent canvases hold, for as long as they are unchanged. Any thread may call it. */
public final class Profiles {
    /** Enough to tell keys and their match rates, in well under a second. */
    private static final int MOST_VALUES = 300_000;

    private static final int MOST_KEPT = 16;

    private record Version(Map<String, String> properties, List<String> files) {}

    private final Map<Version, Profile> recent = new LinkedHashMap<>(MOST_KEPT, 1, true);

    /** The source must be one that can be read again. */
    public synchronized Profile of(Endpoint endpoint, Source source) {
        Version version = new Version(
                endpoint.properties(),
                source.files().stream()
                        .map(Path::toFile)
                        .map(file -> file + " " + file.length() + " " + file.lastModified())
                        .toList());
        Profile profile = recent.computeIfAbsent(version, unused -> Profile.of(source, MOST_VALUES));
        if (recent.size() > MOST_KEPT) {
            recent.remove(recent.keySet().iterator().next());
        }
        return profile;
    }
}
