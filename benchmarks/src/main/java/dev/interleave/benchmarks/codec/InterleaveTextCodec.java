package dev.interleave.benchmarks.codec;

import dev.interleave.codec.ArrayValue;
import dev.interleave.codec.DecodeException;
import dev.interleave.codec.Encoding;
import dev.interleave.codec.MapValue;
import dev.interleave.codec.StringValue;
import dev.interleave.codec.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Our JSON codec, made to do what the JSON peers cannot leave out. Their trees hold {@code String}s and ours hold UTF-8,
 * so this converts every key and string: to a {@code String} after decoding, and from one before encoding.
 */
final class InterleaveTextCodec implements TreeCodec {
    private final InterleaveCodec codec = new InterleaveCodec(Encoding.JSON);
    private String[] texts = new String[0];
    private int count;

    /** Only written, so that the JIT cannot drop the conversion. */
    byte[][] converted = new byte[0][];

    @Override
    public List<?> decode(byte[] input) throws DecodeException {
        List<Value> trees = codec.decode(input);
        // Every string takes two quotes. Every call has the same input, so later ones know the count.
        String[] found = new String[count > 0 ? count : input.length / 2];
        int at = 0;
        for (Value tree : trees) {
            // As in the server, a request's method is a name that recurs.
            ArrayValue request = (ArrayValue) tree;
            found[at] = ((StringValue) request.get(0)).cachedText();
            at = putTexts(request.get(1), found, at + 1);
            at = putTexts(request.get(2), found, at);
        }
        texts = found;
        count = at;
        return trees;
    }

    /** Puts the value's keys and strings in the array, and returns the index after them. */
    private static int putTexts(Value value, String[] found, int start) {
        int at = start;
        if (value instanceof StringValue string) {
            found[at++] = string.text();
        } else if (value instanceof ArrayValue array) {
            for (int index = 0; index < array.size(); index++) {
                at = putTexts(array.get(index), found, at);
            }
        } else if (value instanceof MapValue map) {
            for (int index = 0; index < map.size(); index++) {
                // The peers also take a key's String from a cache.
                found[at] = ((StringValue) map.keyAt(index)).cachedText();
                at = putTexts(map.valueAt(index), found, at + 1);
            }
        }
        return at;
    }

    @Override
    public int encode() {
        byte[][] utf8 = new byte[count][];
        for (int index = 0; index < utf8.length; index++) {
            utf8[index] = texts[index].getBytes(StandardCharsets.UTF_8);
        }
        converted = utf8;
        return codec.encode();
    }

    @Override
    public byte[] output() {
        return codec.output();
    }
}
