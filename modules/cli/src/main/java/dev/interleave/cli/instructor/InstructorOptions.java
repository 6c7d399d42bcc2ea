package dev.interleave.cli.instructor;

import com.sun.management.OperatingSystemMXBean;
import dev.interleave.cli.shared.CourseOptions;
import dev.interleave.course.lab.Catalog;
import dev.interleave.course.lab.Lab;
import dev.interleave.course.lab.Material;
import dev.interleave.support.Folders;
import dev.interleave.support.UserFacingException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that {@code grade} and {@code handout} share. */
final class InstructorOptions {
    /** A check takes about this much memory, with its forked JVM. */
    private static final long BYTES_PER_JOB = 512L << 20;

    @Option(
            names = "--lab",
            split = ",",
            paramLabel = "LAB",
            description = "A lab to include. May be repeated. By default, all.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "A new or empty folder to write to.")
    private Path out;

    boolean namesLabs() {
        return !names.isEmpty();
    }

    List<Material> materials(CourseOptions course) throws IOException {
        return materials(names, course);
    }

    /** Returns the named labs in the course's order, or all if none is named. */
    static List<Material> materials(List<String> names, CourseOptions course) throws IOException {
        Catalog catalog = names.isEmpty()
                ? course.catalog()
                : course.catalog().only(names.stream().map(String::strip).toList());
        List<Material> materials = new ArrayList<>();
        for (Lab lab : catalog.labs()) {
            materials.add(course.material(lab.id()));
        }
        return materials;
    }

    Path out() {
        return out;
    }

    Path emptyOut() throws IOException {
        return requireEmpty(out);
    }

    /** Returns the folder to write to. It must be empty, so that no key or edited gradebook is replaced. */
    static Path requireEmpty(Path out) throws IOException {
        if (Files.isRegularFile(out) || !Folders.children(out).isEmpty()) {
            throw new UserFacingException(out + " is in use. Name a new or empty folder with --out.");
        }
        return out;
    }

    /** Returns how many checks to run at once. Each keeps one processor busy, and no verdict depends on the load. */
    static int defaultJobs() {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        // One share is for this JVM.
        long room = memory / BYTES_PER_JOB - 1;
        return (int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), room));
    }
}
