package dev.interleave.report.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interleave.report.Summaries;
import dev.interleave.report.results.Chart;
import dev.interleave.report.results.ScalingFit;
import dev.interleave.report.results.Side;
import dev.interleave.report.results.Summary;
import dev.interleave.support.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class BenchReportTest {
    private static final String MARKUP = "</script><b>&\"x";

    private final Summary summary = Summaries.varied("Peer");

    @Test
    void callsWideOverlappingIntervalsTooNoisyAndSetsYoursAgainstTheReference() {
        assertThat(ChartVerdict.of(summary.experiments().get(0).charts().get(0), List.of()))
                .containsExactly(
                        new ChartVerdict("Michael-Scott against Peer", "too noisy to tell", ""),
                        new ChartVerdict("Michael-Scott (yours) against the reference", "behind", "2.00×"));
    }

    @Test
    void knowsWhenLessIsBetter() {
        assertThat(ChartVerdict.of(summary.experiments().get(1).charts().get(0), List.of()))
                .extracting(finding -> finding.verdict() + finding.factor())
                .containsExactly("ahead3.00×", "behind2.00×", "too noisy to tell");
        assertThat(ChartVerdict.of(summary.experiments().get(0).charts().get(1), List.of()))
                .containsExactly(new ChartVerdict("Michael-Scott against Peer", "ahead", "by far"));
    }

    @Test
    void theTerminalGetsLossesAndFailuresBesideWins() {
        assertThat(new BenchReport(summary).lines())
                .map(line -> line.replaceAll(" +", " "))
                .contains(
                        "queue/win 2.00 (1.80 to 2.20) faster to Theirs",
                        "queue/loss 0.50 (0.40 to 0.60) slower to Theirs",
                        "The host of this virtual machine took over 3% of the processor time from 3 JVMs.",
                        "Skipped: Virtual threads need JDK 21.",
                        "No score: Queue.transfer MONITOR timed out after 100 s");
    }

    @Test
    void aVerdictIsAboutTheExperimentsSubjectEvenIfAnotherOfOursIsFaster() {
        Chart chart = new Chart(
                "queues",
                "transfers",
                true,
                false,
                "",
                List.of(
                        Summaries.point("Two-lock", Side.OURS, 0, 300, 1),
                        Summaries.point("Michael-Scott", Side.OURS, 0, 101, 2),
                        Summaries.point("Peer", Side.PEER, 0, 100, 2)));

        assertThat(ChartVerdict.of(chart, List.of("Michael-Scott")))
                .containsExactly(new ChartVerdict("Michael-Scott against Peer", "tie", ""));
    }

    @Test
    void theHeadlineCountsEveryRow() {
        assertThat(new BenchReport(summary).html())
                .contains("Faster in 1, tied in 1, slower in 1, too noisy to tell in 1", "Peer: Theirs");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.1  | 0.01 | 0.1  | 0      | 0.01 | Up to 16 threads, it behaves as if 10% of the work were serial
            0.3  | 0.2  | 0.04 | 0.015  | 0.01 | It peaks near 8 threads
            0.05 | 0.06 | 0.01 | 0.002  | 0.01 | It has not fallen by 16 threads
            3    | 0.02 | 3    | 0      | 0.02 | It is fastest with one thread
            0.3  | 0.4  | 0.04 | 0.015  | 0.3  | Neither law
            """)
    void explainsAFitOnlyAsFarAsItWasMeasured(
            double serial, double amdahlError, double contention, double coherency, double uslError, String meaning) {
        ScalingFit fit = new ScalingFit("Ours", 16, serial, amdahlError, contention, coherency, uslError);

        assertThat(ScalingRow.of(fit).meaning()).contains(meaning);
    }

    @Test
    void redrawingReplacesNoOtherFileAndStaysInItsFolder(@TempDir Path folder) throws IOException {
        summary.writeTo(folder);
        Path page = Files.writeString(folder.resolve(BenchReport.FILE), "my notes");
        assertThatThrownBy(() -> BenchReport.redraw(folder)).hasMessageContaining(BenchReport.FILE);
        assertThat(page).hasContent("my notes");

        Path file = folder.resolve(Summary.FILE);
        Files.writeString(file, Files.readString(file).replace("\"scaling\"", "\"../scaling\""));
        assertThatThrownBy(() -> BenchReport.redraw(folder)).hasMessageContaining("is not a chart's name");
    }

    @Test
    void namesStayText() throws IOException {
        assertThat(new BenchReport(Summaries.varied(MARKUP)).html())
                .doesNotContain("</script><b>")
                .contains("&lt;/script&gt;");
    }

    @Test
    @Tag("thorough")
    void writesEachChartAsAnSvgFileThatStandsAlone(@TempDir Path folder) throws Exception {
        new BenchReport(Summaries.varied(MARKUP)).writeTo(folder);

        assertThat(Folders.children(folder.resolve("charts")))
                .map(file -> file.getFileName().toString())
                .containsExactly(
                        "headlines.svg", "one-to-one-allocation.svg", "one-to-one.svg", "ratios.svg", "scaling.svg");
        for (Path file : Folders.children(folder.resolve("charts"))) {
            Element svg = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(file.toFile())
                    .getDocumentElement();
            assertThat(svg.getTextContent()).contains(MARKUP + ", 2 cores, JDK 17.0.2");
            assertThat(Files.readString(file)).doesNotContain("NaN", "undefined");
        }
        assertThat(Files.readString(folder.resolve("charts/one-to-one.svg")))
                .contains("One to one", "Michael-Scott (yours)", "8.5 M");
    }
}
