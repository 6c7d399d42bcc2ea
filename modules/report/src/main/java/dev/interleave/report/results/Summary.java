package dev.interleave.report.results;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.interleave.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The contents of summary.json. It names no user, host or path, so that it can be shared.
 *
 * @param commit empty unless the run was made in a git checkout
 * @param date when the run ended, in ISO 8601
 * @param disturbed null in a file of format 1, whose run did not count them
 * @param skipped a sentence for each peer that could not run on that system
 */
public record Summary(
        int format,
        String version,
        String commit,
        String date,
        Machine machine,
        Settings settings,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable DisturbedJvms disturbed,
        List<Ratio> ratios,
        List<BenchmarkFailure> failures,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> skipped,
        List<Experiment> experiments) {

    public static final int FORMAT = 2;
    public static final String FILE = "summary.json";

    /** Text that every such file has, and that another program's summary.json is unlikely to have. */
    public static final String SIGNATURE = "\"busyCores\"";

    public Summary {
        requireNonNull(version, "no version");
        requireNonNull(commit, "no commit");
        var unused = Instant.parse(requireNonNull(date, "no date"));
        requireNonNull(machine, "no machine");
        requireNonNull(settings, "no settings");
        ratios = List.copyOf(requireNonNull(ratios, "no ratios"));
        failures = List.copyOf(requireNonNull(failures, "no failures"));
        skipped = List.copyOf(Objects.requireNonNullElse(skipped, List.of()));
        experiments = List.copyOf(requireNonNull(experiments, "no experiments"));
    }

    public static Summary read(Path file) throws IOException {
        return Json.read(file, FORMAT, Summary.class, Summary::migrate);
    }

    /** In format 1, each side of a ratio was an object with a name and a value. */
    private static void migrate(ObjectNode summary) {
        for (JsonNode ratio : summary.path("ratios")) {
            for (String side : List.of("ours", "peer")) {
                if (ratio instanceof ObjectNode fields && fields.get(side) instanceof ObjectNode score) {
                    fields.set(side, score.get("name"));
                    fields.set(side + "Rate", score.get("value"));
                }
            }
        }
        summary.put("format", FORMAT);
    }

    public void writeTo(Path folder) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve(FILE), Json.write(this) + "\n");
    }

    /** Returns when the run ended. */
    public Instant time() {
        return Instant.parse(date);
    }

    /** Returns the version and, if it is known, the commit. */
    public String build() {
        return commit.isEmpty() ? version : version + " at " + commit;
    }

    public Optional<Ratio> ratio(String id) {
        return ratios.stream().filter(ratio -> ratio.id().equals(id)).findFirst();
    }

    /** Returns the reasons to trust this run less than another. */
    public List<String> cautions() {
        List<String> cautions = new ArrayList<>();
        if (settings.effort().equals("quick")) {
            cautions.add("This is a quick run. Its warm-up is too short to be fair to every contender.");
        }
        if (machine.busyCores() > 0.5) {
            cautions.add("Other programs were using %s of the %d cores when the run began."
                    .formatted(Numbers.plain(machine.busyCores()), machine.cores()));
        }
        if (disturbed != null && disturbed.kept() > 0) {
            cautions.add("The host of this virtual machine took over %d%% of the processor time from %s."
                    .formatted(DisturbedJvms.PERCENT, Numbers.count(disturbed.kept(), "JVM")));
        }
        if (Set.of("tmpfs", "ramfs").contains(machine.fileSystem())) {
            cautions.add("The working directory is in memory, so the journal and SQLite paid nothing for a sync.");
        }
        return cautions;
    }
}
