package dev.interleave.report.timeline;

import java.util.Locale;

/** Times as the page writes them. */
final class Words {
    private Words() {}

    static String time(long nanos) {
        if (nanos >= 999_500) {
            return String.format(Locale.ROOT, "%.2f ms", nanos / 1e6);
        }
        return String.format(Locale.ROOT, nanos >= 9_950 ? "%.0f µs" : "%.1f µs", nanos / 1e3);
    }
}
