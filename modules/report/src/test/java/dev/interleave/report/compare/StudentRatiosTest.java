package dev.interleave.report.compare;

import static dev.interleave.report.Summaries.point;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.interleave.report.Summaries;
import dev.interleave.report.results.Chart;
import dev.interleave.report.results.Experiment;
import dev.interleave.report.results.Point;
import dev.interleave.report.results.Ratio;
import dev.interleave.report.results.Side;
import dev.interleave.report.results.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudentRatiosTest {
    private static final String YOURS = "Queue" + Point.YOURS;

    @Test
    void aClassOfRunsIsGroupedByCores(@TempDir Path folder) throws IOException {
        int[] cores = {8, 2, 8, 2, 8};
        double[] yours = {50, 100, 200, 300, 80};
        for (int student = 0; student < cores.length; student++) {
            run(
                            cores[student],
                            true,
                            point("Queue", Side.OURS, 0, 100, 5),
                            point(YOURS, Side.YOURS, 0, yours[student], 5))
                    .writeTo(folder.resolve("student" + student));
        }
        run(2, true, point("Queue", Side.OURS, 0, 100, 5)).writeTo(folder.resolve("forgot"));

        Comparison comparison = Comparison.of(List.of(folder));
        comparison.writeTo(folder.resolve("out"));

        assertThat(comparison.lines().stream().map(line -> line.replaceAll(" +", " ")))
                .containsExactly(
                        "ratio x86_64, 2 cores x86_64, 8 cores",
                        "queues/Queue (yours) 2.00 (2 runs, 1.00 to 3.00) 0.80 (3 runs, 0.50 to 2.00)");
        assertThat(comparison.warnings()).singleElement().asString().contains("forgot", "--mine");
        assertThat(folder.resolve("out/compare.csv")).content().contains("student0,\"queues/Queue (yours)\",0.5,");
        assertThat(folder.resolve("out/compare.html")).content().contains("data-figure=\"queues/Queue (yours)\"");
    }

    @Test
    void aCurveGivesTheGeometricMeanOfThePlacesThatBothHave() {
        Ratio ratio = only(run(
                2,
                true,
                point("Queue", Side.OURS, 1, 100, 0),
                point("Queue", Side.OURS, 2, 10, 0),
                point("Queue", Side.OURS, 4, 7, 0),
                point("JDK", Side.PEER, 1, 1, 0),
                point(YOURS, Side.YOURS, 1, 200, 0),
                point(YOURS, Side.YOURS, 2, 80, 60)));

        assertThat(ratio.ratio()).isCloseTo(4, within(1e-9));
        assertThat(ratio.low()).isCloseTo(Math.sqrt(2 * 2), within(1e-9));
        assertThat(ratio.high()).isCloseTo(Math.sqrt(2 * 14), within(1e-9));
    }

    @Test
    void halfTheLatencyIsTwiceAsGoodEvenIfAnIntervalReachesZero() {
        Ratio ratio = only(run(2, false, point("Queue", Side.OURS, 0, 10, 10), point(YOURS, Side.YOURS, 0, 5, 5)));

        assertThat(ratio.ratio()).isCloseTo(2, within(1e-9));
        assertThat(ratio.verdict()).isEqualTo("too noisy to tell");
    }

    private static Ratio only(Summary summary) {
        List<Ratio> ratios = StudentRatios.of(summary);
        assertThat(ratios).hasSize(1);
        return ratios.get(0);
    }

    private static Summary run(int cores, boolean higherIsBetter, Point... points) {
        Summary empty = Summaries.on("x86_64", cores);
        Chart chart = new Chart("queues", "units", higherIsBetter, false, "threads", List.of(points));
        return new Summary(
                Summary.FORMAT,
                empty.version(),
                empty.commit(),
                empty.date(),
                empty.machine(),
                empty.settings(),
                empty.disturbed(),
                List.of(),
                List.of(),
                List.of(),
                List.of(new Experiment("queues", "queue", "Queues", "Read it.", List.of(), List.of(chart))));
    }
}
