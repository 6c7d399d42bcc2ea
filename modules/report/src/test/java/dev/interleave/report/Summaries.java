package dev.interleave.report;

import dev.interleave.report.results.BenchmarkFailure;
import dev.interleave.report.results.Chart;
import dev.interleave.report.results.DisturbedJvms;
import dev.interleave.report.results.Experiment;
import dev.interleave.report.results.Machine;
import dev.interleave.report.results.Point;
import dev.interleave.report.results.Ratio;
import dev.interleave.report.results.Settings;
import dev.interleave.report.results.Side;
import dev.interleave.report.results.Summary;
import java.util.List;

/** Made-up results. */
public final class Summaries {
    public static final String DATE = "2026-01-01T00:00:00Z";
    public static final Settings FULL = new Settings(
            "full", "warm-up 2 x 1200 ms, then 3 x 550 ms", 4, List.of(1, 2), List.of("-Xmx1g"), "sqlite", List.of());

    private Summaries() {}

    public static Machine machine(String cpu, String arch, int cores) {
        return new Machine("Linux", arch, cpu, cores, 8, "OpenJDK 64-Bit Server VM", "17.0.2", "G1", "ext4", 0);
    }

    public static Ratio ratio(String id, double ratio, double low, double high) {
        return new Ratio(id, ratio, low, high, 1.5, 4, "The title of " + id, "Ours", ratio * 1e7, "Theirs", 1e7);
    }

    public static Point point(String series, Side side, int x, double value, double margin) {
        return new Point(series, "", side, x, value, value - margin, value + margin, 4, x > 2);
    }

    public static Summary of(Machine machine, Settings settings, Ratio... ratios) {
        return new Summary(
                Summary.FORMAT,
                "0.1.0",
                "abc1234",
                DATE,
                machine,
                settings,
                new DisturbedJvms(0, 0),
                List.of(ratios),
                List.of(),
                List.of(),
                List.of());
    }

    /** Returns a run on a machine that uses all its cores. */
    public static Summary on(String arch, int cores, Ratio... ratios) {
        return of(
                machine("Some CPU", arch, cores),
                new Settings(
                        FULL.effort(),
                        FULL.iterations(),
                        4,
                        List.of(1, cores),
                        FULL.jvmArguments(),
                        "sqlite",
                        List.of()),
                ratios);
    }

    /**
     * Returns a run with a win, a tie, a loss, a failure and each kind of chart. The text is a CPU's and a peer's name.
     */
    public static Summary varied(String text) {
        Chart bars = new Chart(
                "one-to-one",
                "transfers a second",
                true,
                false,
                "",
                List.of(
                        point("Michael-Scott", Side.OURS, 0, 17e6, 1e6),
                        point("Michael-Scott" + Point.YOURS, Side.YOURS, 0, 8.5e6, 1e6),
                        point(text, Side.PEER, 0, 16.5e6, 1e6)));
        Chart allocation = new Chart(
                "one-to-one-allocation",
                "bytes allocated for each transfer",
                false,
                false,
                "",
                List.of(point("Michael-Scott", Side.OURS, 0, 0, 0), point(text, Side.PEER, 0, 24, 0)));
        Chart curves = new Chart(
                "scaling",
                "p99 wait in µs",
                false,
                true,
                "producers",
                List.of(
                        point("Michael-Scott", Side.OURS, 1, 3, 1),
                        point("Michael-Scott", Side.OURS, 2, 40, 5),
                        point("Michael-Scott", Side.OURS, 4, 900, 900),
                        point(text, Side.PEER, 1, 9, 1),
                        point(text, Side.PEER, 2, 20, 2),
                        point(text, Side.PEER, 4, 700, 50)));
        return new Summary(
                Summary.FORMAT,
                "0.1.0",
                "abc1234",
                DATE,
                machine(text, "aarch64", 2),
                FULL,
                new DisturbedJvms(40, 3),
                List.of(
                        ratio("queue/win", 2, 1.8, 2.2),
                        ratio("queue/tie", 1.02, 0.95, 1.1),
                        ratio("queue/noise", 3.6, 0.9, 14),
                        ratio("queue/loss", 0.5, 0.4, 0.6)),
                List.of(new BenchmarkFailure("Queue.transfer MONITOR", "timed out after 100 s")),
                List.of("Virtual threads need JDK 21."),
                List.of(
                        new Experiment(
                                "one-to-one",
                                "queue",
                                "One to one",
                                "Read the bars.",
                                List.of(),
                                List.of(bars, allocation)),
                        new Experiment(
                                "scaling", "queue", "More producers", "Read the curves.", List.of(), List.of(curves))));
    }
}
