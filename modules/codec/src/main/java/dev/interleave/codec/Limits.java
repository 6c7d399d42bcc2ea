package dev.interleave.codec;

/**
 * How large one message may be. A message exactly at a limit passes.
 *
 * @param maxBytes its encoded length; whitespace between JSON messages does not count
 * @param maxValues how many values it has in all, counting itself, containers and map keys
 * @param maxDepth how many arrays and maps may lie inside one another
 * @param maxNumberLength the characters of one JSON number
 * @param maxExponent the magnitude of a JSON number's exponent, which bounds the cost of expanding it
 */
public record Limits(int maxBytes, int maxValues, int maxDepth, int maxNumberLength, int maxExponent) {
    public static final Limits DEFAULT = new Limits(16 * 1024 * 1024, 1_000_000, 512, 1_000, 9_999);

    public Limits {
        if (maxBytes < 1 || maxValues < 1 || maxDepth < 1 || maxNumberLength < 1 || maxExponent < 1) {
            throw new IllegalArgumentException("every limit must be at least 1");
        }
    }

    public Limits withMaxBytes(int bytes) {
        return new Limits(bytes, maxValues, maxDepth, maxNumberLength, maxExponent);
    }

    public Limits withMaxValues(int values) {
        return new Limits(maxBytes, values, maxDepth, maxNumberLength, maxExponent);
    }
}
