package dev.interleave.report.results;

/** What a comparison of two noisy scores shows. */
public enum Verdict {
    BETTER,
    WORSE,
    /** Any difference is small. */
    TIE,
    /** The two may be equal, or may differ by a lot. */
    TOO_NOISY;

    /** A tie needs an interval that rules out a larger factor than this, either way. */
    private static final double SMALL = 1.15;

    /** Judges by the interval of a quotient that is above 1 if the first is better. */
    public static Verdict of(double low, double high) {
        if (low > 1 || high < 1) {
            return low > 1 ? BETTER : WORSE;
        }
        return low >= 1 / SMALL && high <= SMALL ? TIE : TOO_NOISY;
    }

    public String inWords(String better, String worse) {
        return switch (this) {
            case BETTER -> better;
            case WORSE -> worse;
            case TIE -> "tie";
            case TOO_NOISY -> "too noisy to tell";
        };
    }
}
